"""The tags that OCR changes. It takes the true text to count them, but no gold tags."""

from typing import NamedTuple

import numpy as np

from tagstress.arrays import Flags, Ids
from tagstress.taggers.catalog import Panel
from tagstress.text.corpus import Corpus
from tagstress.text.pairing import pair_tokens
from tagstress.text.symbols import TokenSymbols


class Changes(NamedTuple):
    """The first two have an item for each true token."""

    changed: Flags  # it is lost, or tagged otherwise
    places: Ids  # its token in the OCR; for a lost one, the token before
    intact: Ids  # the tokens of the OCR that are read rightly


def tag_changes(panel: Panel, truth: Corpus, ocr: Corpus) -> Changes:
    """With the panel's first tagger."""
    pairing = pair_tokens(TokenSymbols(truth), TokenSymbols(ocr))
    before, after = (panel.tag(corpus)[panel.names[0]] for corpus in (truth, ocr))
    changed = np.append(after.ids_in(before.names), -1).take(pairing.partners) != before.ids
    return Changes(changed, np.maximum.accumulate(pairing.partners.clip(0)), pairing.partners[~pairing.damaged])
