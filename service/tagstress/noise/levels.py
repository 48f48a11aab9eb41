"""Fits how a profile's errors gather in words and lines, by simulation."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from tagstress.arrays import Floats
from tagstress.errors import InputError
from tagstress.noise.damage import CorpusDamage
from tagstress.noise.profile import Profile, rounded
from tagstress.noise.realistic import Realistic
from tagstress.noise.sites import ADDRESS, Layout
from tagstress.text.align import align
from tagstress.text.characters import code_points
from tagstress.text.pairing import Pairing, pair_tokens
from tagstress.text.symbols import Symbols, TokenSymbols
from tagstress.text.tokenise import tokenise

_FIT_ON = 150_000  # characters
_STEPS = 1 / np.arange(-14, 11).clip(1)  # whole steps until it settles; the shorter ones then average out the luck


def fit_levels(profile: Profile, pairs: Sequence[tuple[str, str]]) -> Profile:
    """Adjust the spreads and length factors until simulated damage falls on tokens as the real damage does."""
    ocr_text, true_text = _sample(pairs)
    truth, ocr = TokenSymbols(tokenise(code_points(true_text)).corpus), tokenise(code_points(ocr_text))
    pattern = _Pattern(truth)
    pairing = pair_tokens(truth, TokenSymbols(ocr.corpus), ocr.glued)
    edits = len(pairing.edits)
    cer = edits / max(len(truth.chars), 1)
    real, real_together = pattern.of(pairing)
    random = np.random.default_rng(0)
    factors = np.ones(ADDRESS + 1)
    with suppress(InputError):  # the text is mostly lost or added passages, which the confusions cannot imitate
        for step in _STEPS:
            copy = CorpusDamage(truth.corpus, Realistic(profile)).copy(cer, random)
            simulated, together = pattern.of(pair_tokens(truth, TokenSymbols(copy.corpus)))
            excess = (simulated[:ADDRESS].sum() + 1) / (real[:ADDRESS].sum() + 1)
            simulated[:ADDRESS] /= excess
            # The edits that addresses leave to other words say nothing of how they gather there.
            excess *= (edits - real[ADDRESS] + 10) / (max(edits - simulated[ADDRESS], 0) + 10)
            factors *= ((real + 10) / (simulated + 10)) ** step
            profile = replace(
                profile,
                word_spread=rounded(np.clip((profile.word_spread + 1) * excess ** (4 * step) - 1, 0, 15)),
                line_spread=rounded(np.clip(profile.line_spread + (real_together - together) * step, 0, 10)),
                length_factors=tuple(map(rounded, factors.clip(1e-3, 1e3))),
            )
    return profile


def _sample(pairs: Sequence[tuple[str, str]]) -> tuple[str, str]:
    """Pairs from all over the collection; of a very long one, its beginning."""
    stride = 1 + sum(len(truth) for _, truth in pairs) // _FIT_ON
    ocr, truth = (Symbols.of_text(" ".join(side)) for side in zip(*pairs[::stride], strict=True))
    alignment = align(truth.chars, ocr.chars)
    beyond = alignment.rows.searchsorted(_FIT_ON)
    row, column = (alignment.rows[beyond], alignment.columns[beyond]) if beyond < len(alignment) else (None, None)
    return ocr.spell(ocr.chars[:column]), truth.spell(truth.chars[:row])


class _Pattern:
    def __init__(self, truth: TokenSymbols) -> None:
        spaced = truth.corpus.spaced
        layout = Layout.of(spaced.chars)
        words = layout.words[spaced.bounds[:-1]]
        self._lengths, self._lines = layout.lengths[words], layout.lines[words]
        self._in_address = np.append(np.append(self._lengths == ADDRESS, False)[truth.owners], False)

    def of(self, pairing: Pairing) -> tuple[Floats, float]:
        """Damaged tokens by length (edits, for addresses); and how much likelier than chance two on a line are."""
        by_length = np.bincount(self._lengths, pairing.damaged, ADDRESS + 1).astype(float)
        by_length[ADDRESS] = self._in_address[pairing.edits].sum()
        hit, size = np.bincount(self._lines, pairing.damaged), np.bincount(self._lines)
        by_chance = (size * (size - 1)).sum() * (hit.sum() / max(size.sum(), 1)) ** 2
        return by_length, float((hit * (hit - 1)).sum() / max(by_chance, 1))
