"""Replies as text for people."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

Json = dict[str, Any]


def printable(text: str) -> str:
    """No control character reaches a terminal or an XML file."""
    return text if text.isprintable() else "".join(char if char.isprintable() else "\ufffd" for char in text)


def taggers(reply: Json) -> str:
    rows = [
        (each["name"], _percent(each["clean_error_rate"]), _number(each["ies"]), _number(each["ies_ocr"]))
        for each in reply["taggers"]
    ]
    about = [printable(f"{each['name']}: {each['description']}") for each in reply["taggers"]]
    return "\n".join([_table(("tagger", "clean error", "sensitivity", "under OCR noise"), rows), "", *about])


def tagged(reply: Json) -> str:
    columns = {"token": reply["sentences"], **reply["tags"]}
    for name, chances in reply.get("confidences", {}).items():
        columns[f"{name} confidence"] = [[f"{chance:.2f}" for chance in row] for row in chances]
    blank = [""] * len(columns)
    rows = [row for sentence in zip(*columns.values(), strict=True) for row in (*zip(*sentence, strict=True), blank)]
    return _table(list(columns), rows[:-1], left=len(columns))


def voted(reply: Json) -> str:
    return "\n".join(printable(" ".join(row)) for row in reply["tags"])


def corrupted(reply: Json) -> str:
    return str(reply["text"]).removesuffix("\n")


def evaluated(reply: Json) -> str:
    causes = ("clean", "direct", "indirect", "repaired")
    rows = [
        (
            name,
            _percent(score["error_rate"]),
            _span(score["interval"]),
            *((score["causes"] or {}).get(each, "-") for each in causes),
        )
        for name, score in reply["results"].items()
    ]
    facts = f"{reply['tokens']} tokens with {reply['tagset']} tags; character error rate {_percent(reply['cer'])}"
    return f"{_table(('tagger', 'error rate', 'interval', *causes), rows)}\n\n{facts}"


def swept(reply: Json) -> str:
    points = zip(*(curve["points"] for curve in reply["results"].values()), strict=True)
    rows = [(_percent(row[0]["cer"]), *(_percent(point["error_rate"]) for point in row)) for row in points]
    return f"{_table(('CER', *reply['results']), rows, left=0)}\n\n{fitted(reply)}\n\nseed {reply['seed']}"


def fitted(reply: Json) -> str:
    lines = {name: reply["results"][name] for name in reply["rankings"]["by_ies"]}
    rows = [
        (
            name,
            _number(line["ies"]),
            _span(line["ies_interval"], ".3f"),
            _number(line["r_squared"]),
            _percent(line["clean_error_rate"]),
        )
        for name, line in lines.items()
    ]
    table = _table(("tagger", "sensitivity", "interval", "R squared", "clean error"), rows)
    if not reply["voting"]:
        return table
    end = reply["voting"]["break_even_cer"]
    return f"{table}\n\nVoting " + ("helps throughout." if end is None else f"stops helping at a CER of {end:.1%}.")


def measured(reply: Json) -> str:
    kinds = ", ".join(f"{reply[kind]} {kind}" for kind in ("substitutions", "deletions", "insertions"))
    rows = [(repr(each["from"]), repr(each["to"]), each["count"]) for each in reply["confusions"][:10]]
    head = f"CER {_percent(reply['cer'])} of {reply['characters']} characters ({kinds})\n"
    head += f"WER {_percent(reply['wer'])} of {reply['words']} words"
    return f"{head}\n\n{_table(('true', 'read as', 'times'), rows, left=2)}" if rows else head


def learned(reply: Json) -> str:
    """The profile, a confusion a line, ready to keep and edit."""
    fields = dict(reply["profile"])
    rows = ",\n".join(json.dumps(row, ensure_ascii=False) for row in fields.pop("confusions"))
    return f'{json.dumps(fields)[:-1]}, "confusions": [\n{rows}\n]}}'


def compared(reply: Json) -> str:
    rows = [(each["tag"], each["baseline_errors"], each["candidate_errors"]) for each in reply["tags"][:8]]
    head = (
        f"{reply['verdict'].upper()}: {reply['reason']}\n"
        f"error rate {_percent(reply['baseline']['error_rate'])} -> {_percent(reply['candidate']['error_rate'])}; "
        f"difference {reply['difference']:+.2%} ({_span(reply['interval'])}), p = {reply['p_value']:.2g}"
    )
    return f"{head}\n\n{_table(('tag', 'baseline errors', 'candidate errors'), rows)}" if rows else head


def page(row: Json) -> str:
    place = row["file"] + (f" page {row['page']}" if row["pages"] > 1 else "")
    return printable(
        f"{row['verdict'].upper():12} {_percent(row.get('cer', {}).get('value')):>7}  {place}: {row['reason']}"
    )


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> str:
    """The first `left` columns are text, and the others numbers."""
    cells = [[printable(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    pads = [str.ljust if at < left else str.rjust for at in range(len(widths))]
    return "\n".join(
        "  ".join(pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True)).rstrip()
        for row in cells
    )


def _percent(rate: float | None) -> str:
    return "-" if rate is None else f"{rate:.2%}"


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"


def _span(interval: Sequence[float] | None, style: str = ".2%") -> str:
    return "-" if interval is None else f"{interval[0]:{style}} to {interval[1]:{style}}"
