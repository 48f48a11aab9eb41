"""Engines and pages that do not exist, so that the estimator does not learn those that it has met too well."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from string import ascii_letters, ascii_lowercase, digits

import numpy as np

from tagstress.noise.profile import Confusion, Profile
from tagstress.text.characters import text_of
from tagstress.text.corpus import Corpus

_BY_FREQUENCY, _MOST_LETTERS = "etaoinshrdlcumwfgypbvkjxqz", 200
_SPECKS = ".,'-;:\"^*~_|!?«»•■"
_STRAYS = ascii_letters + ascii_lowercase + digits + _SPECKS + "/\\()<>&£$áéíóúàèñüöäçîï"
# Characters that a worn type or a poor scan can turn into one another.
_ALIKE = (
    "e o c a|a n u s|h b k li ti|n u ii ri|m rn in ni|i l t r 1 I j|t f l|s 8 3 a|v y r|w vv v|d cl il|g q y|"
    "O 0 C G Q|S 5 8 B|E F B R|H N M II|T I J l|. ,|; :"
)
_BREAKABLE = re.compile(r"(?<=[a-z][a-z])(?=[b-df-hj-np-tv-z][aeiou][a-z])")
_NAME, _SYLLABLE = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{4,}\b"), re.compile(r".[a-z]+?[aeiou](?=[^aeiou].)")
_NUMBER = re.compile(r"(?<= )\d{1,3}(?=[ ,])")
_MEASURES = (
    "{}s.",
    "{}d.",
    "{1}s. {2}d.",
    "£{} {}s. {}d.",
    "{}l.",
    "{}ft. {}in.",
    "{}lb.",
    "{}oz.",
    "{1}.{2}5",
    "{}th",
)
_OLD_SPELLINGS = (
    (r"(?<=[a-z]{3})ic\b", "ick"),
    (r"(?<=[a-z]{3})ed\b", "'d"),
    (r"(?<=[a-z]{3})or\b", "our"),
    (r"(?<=[a-z]{2}e)ction", "xion"),
    (r"(?<=[a-z]{2})ful\b", "full"),
    (r"\bshow", "shew"),
    (r"\bto(?=day|morrow|night)", "to-"),
    (r"\ben(?=[cdqt][a-z]{3})", "in"),
)


def imagined_engine(profile: Profile, random: np.random.Generator) -> Profile:
    """A real profile with other favourite confusions, and with faults of old print added."""
    known = [(each, random.lognormal(0, 1.5)) for each in profile.confusions]
    confusions = [
        replace(
            each,
            rate=each.rate**0.8 * lift,
            places={place: rate**0.8 * lift for place, rate in each.places.items()},
        )
        for each, lift in known
    ]
    total = sum(each.rate for each in confusions if each.source in ascii_lowercase) / len(ascii_lowercase)
    confusions += _faults(total * random.lognormal(0, 1), random)
    return replace(profile, confusions=confusions, word_spread=random.uniform(0.5, 6), length_factors=(1.0,))


def in_letters_of(corpus: Corpus, profile: Profile) -> Profile:
    """For a corpus in another script, the profile with each Latin letter changed for one as frequent there."""
    counts = Counter(filter(str.isalpha, text_of(corpus.spaced.chars).lower()))
    if 2 * sum(counts[letter] for letter in ascii_lowercase) >= counts.total():
        return profile
    own = [letter for letter, _ in counts.most_common(_MOST_LETTERS)]
    confusions: dict[tuple[str, str], Confusion] = {}
    for start in range(0, len(own), len(_BY_FREQUENCY)):
        small = dict(zip(_BY_FREQUENCY, cycle(own[start:]), strict=False))
        table = str.maketrans({latin.upper(): letter.upper()[0] for latin, letter in small.items()} | small)
        for each in profile.confusions:
            source, target = each.source.translate(table), each.target.translate(table)
            if source != target:
                confusions.setdefault((source, target), replace(each, source=source, target=target))
    return replace(profile, confusions=[*confusions.values()])


def _faults(rate: float, random: np.random.Generator) -> Iterator[Confusion]:
    """Each kind has a weight of its own. `rate` is about what they give one letter in all."""
    alike, stray, speck, split, merge, lost = rate * random.lognormal(0, 0.8, 6) * [0.1, 0.02, 0.03, 0.05, 0.4, 0.1]
    for group in map(str.split, _ALIKE.split("|")):
        for source in group:
            yield from (Confusion(source, to, alike * random.lognormal(0, 1.2), {}) for to in group if to != source)
    for char in ascii_letters + digits + ".,":
        yield from (Confusion(char, _STRAYS[at], stray, {}) for at in random.integers(len(_STRAYS), size=10))
        yield Confusion(char, char + _SPECKS[random.integers(len(_SPECKS))], speck, {})
        yield Confusion(char, char + " ", split, {})
        yield Confusion(char, "", lost * (10 if char in ".," else 1), {})
    yield Confusion(" ", "", merge, {})
    for mark in _SPECKS:
        yield from (Confusion(" ", to, speck / 3, {}) for to in (mark, f" {mark} ", f" {mark}"))


def typeset(blocks: Sequence[str], random: np.random.Generator) -> str:
    """Correct running text with what old print has: capitals, broken words, odd names, sums and spellings."""
    text = " ".join(block.upper() if len(block) < 80 and random.random() < 0.04 else block for block in blocks)
    names = _NAME.findall(text)

    def sometimes(pattern: re.Pattern[str], share: float, change: Callable[[str], str]) -> str:
        return pattern.sub(lambda match: change(match[0]) if random.random() < share else match[0], text)

    def spliced(name: str) -> str:
        head, tail = _SYLLABLE.match(name), _SYLLABLE.match(other := names[random.integers(len(names))])
        return head[0] + other[tail.end() :] if head and tail else name

    def measure(number: str) -> str:
        return _MEASURES[random.integers(len(_MEASURES))].format(number, *random.integers(1, 12, 2))

    text = sometimes(_NAME, 0.15, spliced)
    text = sometimes(_NUMBER, 0.15, measure)
    for ending, old in _OLD_SPELLINGS if random.random() < 0.2 else ():
        text = sometimes(re.compile(ending), 0.3, old.format)
    return sometimes(_BREAKABLE, 0.02, lambda _: "- ")
