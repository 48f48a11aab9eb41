"""Results as self-contained HTML pages. Of a long text they show a bounded part, and say so."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tagstress.reports.findings import findings
from tagstress.reports.plot import sensitivity_svg
from tagstress.scoring.details import Details

_MOST_TOKENS = 4000  # shown for each tagger
_MOST_CHARACTERS, _MOST_MARKS = 200_000, 5000
_MOST_PAGES = 500


def sensitivity_page(result: Any) -> str:
    examples = {name: list(_sentences(result["examples"], name)) for name in result["results"]}
    # Matplotlib escapes the names in its drawing.
    return _render(
        "sensitivity",
        result,
        plot=Markup(sensitivity_svg(result)),
        findings=findings(result),
        examples=examples,
    )


def evaluation_page(result: Any) -> str:
    """Sentences with errors that the OCR caused; for clean text, those with any error."""
    wanted = {"direct", "indirect", "wrong"} if result["damaged_tokens"] else {"clean", "wrong"}
    texts = {}
    for name, outcomes in result["details"]["outcomes"].items():
        numbers = [number for number, row in enumerate(outcomes) if not wanted.isdisjoint(row)]
        shown, room = [], _MOST_TOKENS
        for tokens in _sentences(result["details"], name, numbers):
            shown.append(tokens[:room])
            if (room := room - len(tokens)) <= 0:
                break
        texts[name] = shown, len(numbers)
    ranked = sorted(result["results"], key=lambda name: result["results"][name]["errors"])
    return _render("evaluation", result, texts=texts, ranked=ranked)


def cer_page(result: Any) -> str:
    shown, room = [], _MOST_CHARACTERS
    for stretch in islice(result["alignment"], 2 * _MOST_MARKS):
        shown.append((stretch["reference"][:room], stretch["hypothesis"][:room]))
        if (room := room - max(map(len, shown[-1]))) <= 0:
            break
    return _render("cer", result, stretches=shown, cut=room <= 0 or len(shown) < len(result["alignment"]))


def gate_page(result: Any) -> str:
    text, pieces, at = result["text"][:_MOST_CHARACTERS], [], 0
    for suspect in sorted(result["suspects"][:_MOST_MARKS], key=lambda suspect: suspect["start"]):
        if suspect["end"] <= len(text):
            pieces.append((text[at : suspect["start"]], text[suspect["start"] : suspect["end"]], suspect))
            at = suspect["end"]
    worst_first = sorted(result["pages"], key=lambda page: ("fail", "inconclusive", "pass").index(page["verdict"]))
    cut = len(text) < len(result["text"])
    return _render(
        "gate",
        result,
        pieces=pieces,
        rest=text[at:],
        cut=cut,
        pages=worst_first[:_MOST_PAGES],
        page_count=len(worst_first),
    )


def _sentences(details: Details, name: str, numbers: list[int] | None = None) -> Iterator[list[tuple[Any, ...]]]:
    """For each token: its true form, its gold tag, what was read, the tag given, and the outcome."""
    columns = (
        details["tokens"],
        details["tags"],
        details["ocr"],
        details["predicted"][name],
        details["outcomes"][name],
    )
    for number in range(len(details["tokens"])) if numbers is None else numbers:
        yield list(islice(zip(*(column[number] for column in columns), strict=True), _MOST_TOKENS))


def _percent(rate: float | None) -> str:
    return "–" if rate is None else f"{rate:.2%}"


def _span(interval: tuple[float, float] | None, style: str = ".2%") -> str:
    return "–" if interval is None else f"{interval[0]:{style}} to {interval[1]:{style}}"


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("tagstress.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"percent": _percent, "span": _span, "number": "{:,}".format, "zip": zip}
    return templates


def _render(template: str, result: Mapping[str, Any], **context: Any) -> str:
    return _templates().get_template(f"{template}.html").render(result, **context)
