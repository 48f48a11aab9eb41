"""Where the English Web Treebank divides a run of characters that has no white space in it.

The pattern reads a stand-in for the text, of the same length and all ASCII: see `stand_in`.
"""

import re

import numpy as np

from tagstress.arrays import Chars
from tagstress.text.characters import DIGIT, JOINER, KINDS, LETTER, SPACE, UPPER, cluster_starts

_ABBREVIATIONS = (
    "mr mrs ms messrs mlle mme dr drs prof rev hon st mt ft jr sr esq gen col capt lt lieut maj sgt gov sen rep reps "
    "pres supt inc corp co ltd bros dept univ assn ave blvd rd jan feb apr aug sep sept oct nov dec tue tues thur "
    "thurs fri vs v viz cf etc eg ie approx attn ext vol vols pp ph fig figs oz lb lbs cwt yrs wm geo chas thos jas"
)
# Also ordinary words, so an abbreviation only with a capital.
_CAPITALISED = "No Nos Mon Wed Sat Mar"
_PREFIXES = (
    "e a u x anti co counter cross de ex inter intra micro mid mini mis multi neo non over pan post pre pro re semi "
    "sub un vice"
)
_UNITS = "am pm k m mm cm km kg g mg gb mb kb lb lbs oz ft mph hr hrs min mins yr yrs day days year years mmbtu mw x p"


def _either(words: str) -> str:
    return "(?:" + "|".join(sorted(words.split(), key=len, reverse=True)) + ")"


_END = r"(?![a-z0-9])"
_NEGATED = _either("do does did is are was were have has had would could should ca wo ai")
_TOKENS = [
    # Contractions written as one word: the first half, then the second.
    rf"(?<![a-z0-9])(?:{_NEGATED}(?=nt{_END})|can(?=not{_END})|(?:gon|wan)(?=na{_END})|got(?=ta{_END})"
    rf"|i(?=(?:m|ve){_END})|(?:that|what|there)(?=s{_END})|(?:you|they)(?=re{_END}))",
    r"[a-z]++(?= )",
    r"(?:https?://|www\.|mailto:)[^ <>\"]{0,2000}[^ <>\".,;:!?)\]']",
    r"[a-z0-9][\w.+-]{0,63}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+){0,8}",
    rf"[a-z0-9][\w-]{{0,63}}+(?:\.[\w-]{{1,63}}+){{0,4}}?\.(?:com|org|net|edu|gov|uk|doc|xls|pdf|html?|jpg|gif|txt){_END}",
    rf"(?:[a-z]\.){{2,}}+(?:[a-z]{_END})?|[a-z]\.[a-z]{_END}|ph\.d\.?",
    rf"(?:{_either(_ABBREVIATIONS)}|(?-i:{_either(_CAPITALISED)}|[A-HJ-Z]))\.(?!\.)",
    rf"(?:b/c|w/o|n/a|c/o|24/7){_END}|w/",
    rf"[a-z]+?(?=n't{_END})|n't{_END}|'(?:s|m|d|ll|re|ve|em|\d\ds?){_END}",
    r"(?:1-)?\d{3}[-/]\d{3}-\d{4}|\d{3}-\d{4}(?!\d)|\d-\d{4}(?!\d)|\d{5}-\d{4}|\d\d?/\d\d?/\d{2,4}|\d\d?/\d\d?(?!\d)"
    r"|\d\d?-[a-z]{3}-\d{2,4}|\d{4}-\d\d-\d\d",
    rf"\d++(?:[.,:]\d++)*+(?:(?={_either(_UNITS)}{_END})|'s{_END}|[a-z0-9]*+)|(?<![a-z0-9.])\.\d++",
    rf"(?:{_either(_PREFIXES)}-(?=[a-z]))?[a-z][a-z0-9]*+"
    rf"(?:_[a-z0-9]++|'(?!(?:s|m|d|ll|re|ve){_END})[a-z]++|(?-i:(?<=[A-Z])&[A-Z]{{1,2}}){_END})*+",
    rf"[:;=]-?[()dp]{_END}\)*+|\^_*\^|<3",
    r"-[lr][rsc]b-",  # Penn's escapes for brackets
    r"[.!?]++|[-=]++>?|\*++|_++|~++|\+++|#++|\$++|<++|>++|,++|/++|''|``",
    r"[^ ]\x01*+",
]
# A match takes the space after it too, so that matches tile the text.
TOKEN = re.compile(f"(?:{'|'.join(_TOKENS)})\x01*+ ?".encode(), re.IGNORECASE)


def _stand_ins() -> np.typing.NDArray[np.uint8]:
    table = np.full(len(KINDS), ord("\x7f"), np.uint8)
    for kind, char in ((JOINER, "q"), (LETTER, "q"), (UPPER, "Q"), (DIGIT, "0")):
        table[(KINDS & kind) != 0] = ord(char)
    table[33:127] = np.arange(33, 127)
    for chars, char in (("’ʼ´\x92", "'"), ("‐‑", "-"), ("…", "."), ("\xad", "q"), ("“”", '"')):
        table[[*map(ord, chars)]] = ord(char)
    table[(KINDS & SPACE) != 0] = ord(" ")
    return table


_STAND_INS = _stand_ins()


def stand_in(chars: Chars) -> bytes:
    """Each character as an ASCII one of its kind. What continues a cluster of symbols is `\\x01`."""
    ascii_chars = _STAND_INS.take(chars)
    starts = cluster_starts(chars)
    if not starts.all():
        bases = chars[starts].take(starts.cumsum() - 1)
        ascii_chars[~starts] = np.where(KINDS.take(bases[~starts]) & LETTER, ord("q"), 1)
    return ascii_chars.tobytes()
