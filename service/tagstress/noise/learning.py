"""A noise profile from OCR output and its true text."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from rapidfuzz.distance import Levenshtein

from tagstress.arrays import Chars, Floats, Offsets
from tagstress.errors import InputError, located
from tagstress.noise.profile import LONGEST_TARGET, PLACES, Confusion, Profile
from tagstress.noise.realistic import Realistic
from tagstress.noise.sites import ADDRESS, Layout, Sites, Sources
from tagstress.text.align import align
from tagstress.text.characters import code_points, text_of
from tagstress.text.symbols import Symbols

_MOST_CONFUSIONS, _MOST_OF_SEVERAL = 900, 200
_LONGEST_RUN = 200  # a longer run of edits is a passage lost or added, not a misreading
_FEWEST_TO_FIT = 100  # edits; with fewer, the spreads keep their defaults
_FIT_ON = 300_000  # characters
_CLUSTER = "\ufffd"  # stands for any cluster of several code points, which no confusion may hold

Event = tuple[int, str, str]  # where in the true text, what stood there, what was read


@dataclass(frozen=True)
class Learned:
    profile: Profile
    edits: int
    characters: int


def learn_profile(pairs: Iterable[tuple[str, str]]) -> Learned:
    """Each pair is OCR output and its true text."""
    texts: list[str] = []
    runs: list[Event] = []
    edits = at = 0
    for number, (ocr, truth) in enumerate(pairs, 1):
        read, true = _symbols(ocr), _symbols(truth)
        with located(f"pair {number}"):
            alignment = align(true, read)
        edits += len(alignment)
        texts.append(text_of(true))
        if len(read):
            runs += _runs(texts[-1], text_of(read), alignment.spans(), at)
        at += len(true) + 1
    events = sorted(_split_rare(runs))
    if not events:
        raise InputError("the OCR text has no misread characters to learn from; send pairs that differ")
    chars = code_points("\n".join(texts))
    profile = Profile(_confusions(chars, events))
    fitted = [event for event in events if event[0] < _FIT_ON]
    if len(fitted) >= _FEWEST_TO_FIT:
        profile = _fit_levels(profile, chars[:_FIT_ON], fitted)
    return Learned(profile, edits, at - len(texts))


def _symbols(text: str) -> Chars:
    symbols = Symbols.of_text(text).strings.chars
    return np.where(symbols < 0x110000, symbols, np.uint32(ord(_CLUSTER)))


def _runs(true: str, read: str, spans: Offsets, offset: int) -> Iterator[Event]:
    """An insertion is told as a change to the character beside it."""
    for start, end, read_start, read_end, length in spans.tolist():
        if start == end:
            before = start > 0 and (true[start - 1] != " " or start == len(true))
            start, end, read_start, read_end = (
                start - before,
                end + 1 - before,
                read_start - before,
                read_end + 1 - before,
            )
        source, target = true[start:end], read[read_start:read_end]
        if source and length <= _LONGEST_RUN and _CLUSTER not in source + target:
            yield offset + start, source, target


def _split_rare(runs: list[Event]) -> Iterator[Event]:
    """Keep the commonest confusions of several letters whole, and the other runs letter by letter."""
    uneven = Counter(
        (source, target) for _, source, target in runs if 1 < len(source) <= 3 and 0 < len(target) <= 3
    )
    whole = [pair for pair, count in uneven.most_common() if len(pair[0]) != len(pair[1]) or count >= 10]
    kept = set(whole[:_MOST_OF_SEVERAL])
    for start, source, target in runs:
        if (source, target) in kept:
            yield start, source, target
            continue
        for at, char in enumerate(source):
            piece = target[at : at + (LONGEST_TARGET if at == len(source) - 1 else 1)]
            if piece != char:
                yield start + at, char, piece


def _confusions(chars: Chars, events: list[Event]) -> list[Confusion]:
    counts = Counter((source, target) for _, source, target in events)
    by_source = Counter(source for _, source, _ in events)
    # Every source keeps its commonest reading, and its rate is shared among the readings kept.
    ranked = [pair for pair, _ in counts.most_common()]
    commonest = set({pair[0]: pair for pair in reversed(ranked)}.values())
    kept = sorted(ranked, key=lambda pair: pair not in commonest)[:_MOST_CONFUSIONS]
    kept_by_source = Counter[str]()
    for pair in kept:
        kept_by_source[pair[0]] += counts[pair]

    rows = {source: row for row, source in enumerate(by_source)}
    sites = Sources(list(rows)).sites(chars)
    chances = np.bincount(sites.cells, minlength=4 * len(rows)).reshape(-1, 4)
    placed = Counter(zip((event[1:] for event in events), _places(sites, events, rows), strict=True))
    confusions = []
    for source, target in sorted(kept, key=lambda pair: -counts[pair]):
        seen = chances[rows[source]]
        rate = counts[source, target] / (seen.sum() + 1)
        share = by_source[source] / kept_by_source[source]
        found = np.array([placed[(source, target), place] for place in range(len(PLACES))])
        lifts = (found + 0.5) / (seen * rate + 0.5)
        places = {
            place: _rounded(min(1, rate * share * lift))
            for place, lift in zip(PLACES, lifts.tolist(), strict=True)
            if found.sum() >= 3 and not 0.7 < lift < 1.4
        }
        confusions.append(Confusion(source, target, _rounded(min(1, rate * share)), places))
    return confusions


def _places(sites: Sites, events: list[Event], rows: dict[str, int]) -> list[int]:
    keys = sites.starts.astype(np.int64) * len(rows) + (sites.cells >> 2)
    order = keys.argsort()
    found = keys[order].searchsorted([start * len(rows) + rows[source] for start, source, _ in events])
    places: list[int] = (np.append(sites.cells[order], 0)[found] & 3).tolist()
    return places


def _fit_levels(profile: Profile, chars: Chars, events: list[Event]) -> Profile:
    """Adjust the spreads and length factors until simulated damage falls on words as the real damage does."""
    layout = Layout.of(chars)
    sites = Sources(sorted({each.source for each in profile.confusions})).sites(chars)
    distance = sum(Levenshtein.distance(source, target) for _, source, target in events)
    real, real_together = _damage(layout, np.array([event[0] for event in events]))
    random = np.random.default_rng(0)
    factors = np.ones(ADDRESS + 1)
    for step in np.geomspace(1, 0.2, 24):
        simulated, together = _damage(layout, Realistic(profile).fall(sites, layout, distance, random)[0])
        too_many = (simulated[:ADDRESS].sum() + 1) / (real[:ADDRESS].sum() + 1)
        factors *= ((real + 10) / (simulated / np.append(np.full(ADDRESS, too_many), 1) + 10)) ** step
        word_spread = (profile.word_spread + 1) * too_many ** (4 * step) - 1
        line_spread = profile.line_spread + (real_together - together) * step
        profile = replace(
            profile,
            word_spread=_rounded(min(max(word_spread, 0), 50)),
            line_spread=_rounded(min(max(line_spread, 0), 10)),
            length_factors=tuple(map(_rounded, factors.tolist())),
        )
    return profile


def _damage(layout: Layout, starts: Offsets) -> tuple[Floats, float]:
    """Damaged words by length (edits, for addresses); and how many times likelier than chance two words of a line both are."""
    damaged = np.zeros(len(layout.lengths))
    damaged[layout.words[starts]] = 1
    hit, size = np.bincount(layout.lines, damaged), np.bincount(layout.lines)
    together = (hit * (hit - 1)).sum() / max(1, (size * (size - 1)).sum()) / max(damaged.mean(), 1e-9) ** 2
    by_length = np.bincount(layout.lengths, damaged, ADDRESS + 1).astype(float)
    by_length[ADDRESS] = (layout.lengths[layout.words[starts]] == ADDRESS).sum()
    return by_length, float(together)


def _rounded(number: float) -> float:
    return float(f"{number:.3g}")
