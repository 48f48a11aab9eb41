"""A noise profile from OCR output and its true text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tagstress import limits
from tagstress.arrays import Chars, Offsets
from tagstress.errors import InputError, located
from tagstress.noise.levels import fit_levels
from tagstress.noise.profile import LONGEST_TARGET, PLACES, Confusion, Profile, rounded
from tagstress.noise.sites import Sites, Sources
from tagstress.text.align import align
from tagstress.text.characters import code_points, text_of
from tagstress.text.symbols import Symbols

_MOST_CONFUSIONS, _MOST_OF_SEVERAL = 1200, 200
_LONGEST_RUN = 200  # a longer run of edits is a passage lost or added, not a misreading
_FEWEST_TO_FIT = 100  # edits; with fewer, the spreads keep their defaults
_FEWEST_FOR_WORDS = 1000  # edits; with fewer, every one is needed to learn about letters
_CLUSTER = "\ud800"  # stands for any cluster of several code points, which no confusion may hold

_SHORT_WORD = re.compile(r"\b\w{2,4}\b")
Event = tuple[int, str, str]  # where in the true text, what stood there, what was read


@dataclass(frozen=True)
class Learned:
    profile: Profile
    edits: int
    characters: int


def learn_profile(pairs: Sequence[tuple[str, str]]) -> Learned:
    """Each pair is OCR output and its true text."""
    limits.check("passages", len(pairs), "pairs")
    limits.check("characters", sum(len(ocr) + len(truth) for ocr, truth in pairs))
    texts: list[str] = []
    runs: list[Event] = []
    readable = []
    edits = at = 0
    for number, (ocr, truth) in enumerate(pairs, 1):
        read, true = _symbols(ocr), _symbols(truth)
        with located(f"pair {number}"):
            alignment = align(true, read)
        edits += len(alignment)
        texts.append(text_of(true))
        if len(read):
            readable.append((ocr, truth))
            runs += _runs(texts[-1], text_of(read), alignment.spans(), at)
        at += len(true) + 1
    text = "\n".join(texts)
    words, runs = _whole_words(text, runs) if len(runs) >= _FEWEST_FOR_WORDS else ([], runs)
    events = sorted([*words, *_split_rare(runs)])
    if not events:
        raise InputError("the OCR text has no misread characters to learn from; send pairs that differ")
    chars = code_points(text)
    profile = Profile(_confusions(chars, events))
    if len(events) >= _FEWEST_TO_FIT:
        profile = fit_levels(profile, readable)
    return Learned(profile, edits, at - len(texts))


def _symbols(text: str) -> Chars:
    symbols = Symbols.of_text(text).chars
    return np.where(symbols < 0x110000, symbols, np.uint32(ord(_CLUSTER)))


def _runs(true: str, read: str, spans: Offsets, offset: int) -> Iterator[Event]:
    """An insertion is told as a change to the character before it; to the one after, if that is a word's first.

    A space put before a mark belongs to the mark.
    """
    for start, end, read_start, read_end, length in spans.tolist():
        if start == end:
            spaced_mark = read[read_start:read_end] == " " and not true[start : start + 1].isalnum()
            before = start > 0 and ((true[start - 1] != " " and not spaced_mark) or start == len(true))
            start, end, read_start, read_end = (
                start - before,
                end + 1 - before,
                read_start - before,
                read_end + 1 - before,
            )
        source, target = true[start:end], read[read_start:read_end]
        if source and length <= _LONGEST_RUN and _CLUSTER not in source + target:
            yield offset + start, source, target


def _whole_words(text: str, runs: list[Event]) -> tuple[list[Event], list[Event]]:
    """Short words that the engine often reads as the same other word; and the runs that are left."""
    spans = np.array([word.span() for word in _SHORT_WORD.finditer(text)] + [(len(text) + 1, len(text) + 1)])
    holders = spans[:, 1].searchsorted([start for start, _, _ in runs], "right").tolist()
    inside: dict[int, list[Event]] = {}
    left: list[Event] = []
    for run, holder in zip(runs, holders, strict=True):
        fits = spans[holder, 0] <= run[0] and run[0] + len(run[1]) <= spans[holder, 1]
        (inside.setdefault(holder, []) if fits else left).append(run)
    words = []
    for holder, parts in inside.items():
        start, end = spans[holder].tolist()
        read = text[start:end]
        for at, source, target in reversed(parts):
            read = read[: at - start] + target + read[at - start + len(source) :]
        words.append((start, text[start:end], read))
    counts = Counter(word[1:] for word in words)
    kept = []
    for word, parts in zip(words, inside.values(), strict=True):
        if counts[word[1:]] >= 2 and len(word[2]) <= LONGEST_TARGET:
            kept.append(word)
        else:
            left += parts
    return kept, left


def _split_rare(runs: list[Event]) -> Iterator[Event]:
    """Keep the commonest confusions of several letters whole, and the other runs letter by letter."""
    uneven = Counter((source, target) for _, source, target in runs if 1 < len(source) <= 3 and 0 < len(target) <= 3)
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
            place: rounded(min(1, rate * share * lift))
            for place, lift in zip(PLACES, lifts.tolist(), strict=True)
            if found.sum() >= 2 and not 0.7 < lift < 1.4
        }
        confusions.append(Confusion(source, target, rounded(min(1, rate * share)), places))
    return confusions


def _places(sites: Sites, events: list[Event], rows: dict[str, int]) -> list[int]:
    keys = sites.starts.astype(np.int64) * len(rows) + (sites.cells >> 2)
    order = keys.argsort()
    found = keys[order].searchsorted([start * len(rows) + rows[source] for start, source, _ in events])
    places: list[int] = (np.append(sites.cells[order], 0)[found] & 3).tolist()
    return places
