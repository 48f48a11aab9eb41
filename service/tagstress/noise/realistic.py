"""Noise that follows a profile.

Every site draws a waiting time, the shorter the likelier its confusions and the worse its word and line.
Sites then fall in that order until the error rate is reached, so the rate holds on any text.
"""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from unicodedata import normalize

import numpy as np
import orjson
from rapidfuzz.distance import Levenshtein

from tagstress.arrays import Flags, Floats, Ids, Integer, Offsets, Scores, bounds_of, kernel
from tagstress.noise.edits import Edits, Original, Sampler, unreachable
from tagstress.noise.profile import LONGEST_SOURCE, PLACES, Confusion, Profile
from tagstress.noise.sites import ADDRESS, Layout, Sites, Sources
from tagstress.store import SHIPPED
from tagstress.text.strings import Strings

SHIPPED_PROFILE = "ocr-profile.json"
_SPARE = 1.3  # edits drawn beyond those needed, since neighbouring edits can cancel
_TOLERANCE, _TRIES = 0.01, 8
_FEW = 20  # edits; so few are not measured
_SLACK = 2  # edits that a short text may lack, while it has sites left
_SAMPLE = 1200  # edits
_SPACES = re.compile(" {2,}")


class Realistic:
    resegments = True

    def __init__(self, profile: Profile, name: str = "profile") -> None:
        self.profile = profile
        self.name = f"{name}@{profile.digest()}"
        confusions = sorted(_in_both_forms(profile.confusions), key=lambda each: each.source)
        sources = list(dict.fromkeys(each.source for each in confusions))
        rows = {source: row for row, source in enumerate(sources)}
        self._sources = Sources(sources)
        self._targets = Strings.of([each.target for each in confusions])
        self._bounds = bounds_of(np.bincount([rows[each.source] for each in confusions]))
        self._widths = np.array([len(each.source) for each in confusions])
        self._distances = np.array([Levenshtein.distance(*map(_counted, (c.source, c.target))) for c in confusions])
        self._paddings = np.array([[c.target == " " + c.source, c.target == c.source + " "] for c in confusions])
        self._rates = np.array([[each.places.get(place, each.rate) for place in PLACES] for each in confusions], float)
        self._totals = np.add.reduceat(self._rates, self._bounds[:-1]).ravel()

    def sampler(self, original: Original) -> Sampler:
        sites, layout, length = self._sources.sites(original.chars), Layout.of(original.chars), original.length

        def supplied(goal: float, random: np.random.Generator) -> tuple[float, Offsets, Ids, Floats]:
            """The distance drawn for, the edits in the order that they fall, and the goal past which each is made."""
            supply = goal * _SPARE + 10 if goal else 0
            starts, choices = self._fall(sites, layout, supply, random)
            distances = self._distances[choices]
            # An edit that would pass the goal is made by chance, so that short texts are right on average.
            return supply, starts, choices, distances.cumsum() - distances * random.random()

        def draw(cer: float, random: np.random.Generator) -> Edits:
            wanted = cer * length
            supply, starts, choices, thresholds = supplied(wanted, random)
            goal = wanted * self._overstatement(original, starts, choices, thresholds.searchsorted(wanted))
            for attempt in range(_TRIES):
                if attempt and goal > supply:
                    supply, starts, choices, thresholds = supplied(goal, random)
                count = thresholds.searchsorted(goal)
                edits, nominal = self._in_order(starts[:count], choices[:count]), self._distances[choices[:count]].sum()
                measured = original.distance(edits) if count > _FEW else nominal
                if count < len(starts):
                    if abs(measured - nominal * wanted / max(goal, 1e-9)) <= _TOLERANCE * wanted:
                        return edits
                elif nominal <= supply and (count <= _FEW or measured <= wanted * (1 + _TOLERANCE)):  # no site is left
                    break
                goal = wanted * nominal / max(measured, 1)
            if measured < wanted * (1 - 4 * _TOLERANCE) - (_SLACK if count < len(starts) else 0):
                raise unreachable(cer, measured / length, "this profile's")
            return edits

        return draw

    def _in_order(self, starts: Offsets, choices: Ids) -> Edits:
        order = starts.argsort()
        starts, choices = starts[order], choices[order]
        return Edits(starts, starts + self._widths[choices], choices, self._targets, self._distances)

    def _overstatement(self, original: Original, starts: Offsets, choices: Ids, count: Integer) -> float:
        """The distances of the first `count` edits added up, over what they really make at the text's beginning."""
        if count < 2 * _SAMPLE:
            return 1
        stop = len(original.chars) * _SAMPLE // count
        early = (starts[:count] < stop - LONGEST_SOURCE).nonzero()[0]
        made = Original(original.chars[:stop]).distance(self._in_order(starts[early], choices[early]))
        return (int(self._distances[choices[early]].sum()) + 100) / (made + 100)

    def _fall(self, sites: Sites, layout: Layout, distance: float, random: np.random.Generator) -> tuple[Offsets, Ids]:
        """The first edits to fall, in that order, up to this edit distance in all: their starts and confusions."""
        profile = self.profile
        levels = np.array(profile.length_factors, float).take(layout.lengths, mode="clip")
        # Errors cannot gather in a single character, and a long address is seldom spared.
        several = ((layout.lengths > 1) & (layout.lengths < ADDRESS)).nonzero()[0]
        levels[several] *= _levels(profile.word_spread, len(several), random)
        levels *= _levels(profile.line_spread, layout.lines[-1] + 1, random).take(layout.lines)
        waits = random.standard_exponential(len(sites.starts), np.float32)
        _slow_down(waits, sites.starts, sites.cells, self._totals, layout.words, levels)
        wanted = int(distance * 1.2) + 1
        while True:
            latest = np.partition(waits, wanted)[wanted] if wanted < len(waits) else np.float32(np.inf)
            first = (waits < latest).nonzero()[0]
            # Equal waits go by position: `argsort` would leave their order to the kind of processor.
            first = np.sort(waits[first].view(np.int32).astype(np.int64) << 32 | first) & 0xFFFFFFFF
            tables = (self._bounds, self._rates, self._totals, self._widths, self._distances, self._paddings)
            draws = random.random(len(first))
            starts, choices, reached = _choose(
                sites.starts[first], sites.cells[first], draws, *tables, layout.spaces, float(distance)
            )
            if reached >= distance or latest == np.inf:
                return starts, choices
            wanted *= 2


@cache
def shipped_noise(folder: Path = SHIPPED) -> Realistic:
    """The noise `ocr` of a model folder, or of the shipped one if it has none."""
    path = folder / SHIPPED_PROFILE if (folder / SHIPPED_PROFILE).exists() else SHIPPED / SHIPPED_PROFILE
    return Realistic(Profile.from_json(orjson.loads(path.read_bytes())), "ocr")


def _in_both_forms(confusions: list[Confusion]) -> list[Confusion]:
    """A text may spell an accented letter as two code points."""
    decomposed = (replace(c, source=normalize("NFD", c.source)) for c in confusions if not c.source.isascii())
    listed = {each.source for each in confusions}
    return confusions + [c for c in decomposed if c.source not in listed and len(c.source) <= LONGEST_SOURCE]


def _counted(text: str) -> str:
    return _SPACES.sub(" ", normalize("NFC", text))


def _levels(variance: float, count: int, random: np.random.Generator) -> Floats:
    """Gamma levels of mean 1. The floor lets a high enough error rate reach every word."""
    if variance < 1e-6:
        return np.ones(count)
    return np.maximum(random.standard_gamma(1 / variance, count) * variance, 1e-9)


@kernel
def _slow_down(waits: Scores, starts: Ids, cells: Ids, totals: Floats, words: Ids, levels: Floats) -> None:
    for site in range(len(waits)):
        hazard = totals[np.uint32(cells[site])] * levels[np.uint32(words[np.uint32(starts[site])])]
        waits[site] = waits[site] / hazard if hazard > 0 else np.inf


@kernel
def _choose(
    starts: Ids,
    cells: Ids,
    draws: Floats,
    bounds: Offsets,
    rates: Floats,
    totals: Floats,
    widths: Offsets,
    distances: Offsets,
    paddings: Flags,
    spaces: Flags,
    goal: float,
) -> tuple[Offsets, Ids, int]:
    """Pick a confusion at each site in turn, passing over sites that an earlier edit has touched.

    `paddings` says whether a confusion only adds a space before, and after. Beside white space that is no error.
    """
    taken = np.empty(len(spaces), np.bool_)
    taken.fill(False)
    kept, choices = np.empty(len(starts), np.int64), np.empty(len(starts), np.int32)
    count = reached = 0
    for site in range(len(starts)):
        start, source, place = starts[site], cells[site] >> 2, cells[site] & 3
        choice, left = bounds[source], draws[site] * totals[cells[site]]
        while choice < bounds[source + 1] - 1 and left >= rates[choice, place]:
            left -= rates[choice, place]
            choice += 1
        before, after = spaces[start], spaces[start + widths[choice] + 1]
        free = (reached < goal) & (not (paddings[choice, 0] & before) | (paddings[choice, 1] & after))
        for at in range(start, start + widths[choice]):
            free &= not taken[at]
        if free:
            for at in range(start, start + widths[choice]):
                taken[at] = True
            kept[count], choices[count] = start, choice
            count, reached = count + 1, reached + distances[choice]
    return kept[:count], choices[:count], reached
