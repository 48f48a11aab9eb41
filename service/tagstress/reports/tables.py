"""A sweep as CSV: a row for each tagger at each point."""

import csv
import io
import re

from tagstress.scoring.sensitivity import Sensitivity
from tagstress.scoring.trial import Causes

_LINE = ("ies", "ies_low", "ies_high", "intercept", "r_squared", "clean_error_rate")
_POINT = ("cer", "error_rate", "error_rate_low", "error_rate_high", "errors", "tokens")
_CAUSES = tuple(Causes.__annotations__)


def sensitivity_csv(result: Sensitivity) -> str:
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["tagger", *_POINT, *_CAUSES, *_LINE])
    for name, curve in result["results"].items():
        low, high = curve["ies_interval"] or (None, None)
        line = [curve["ies"], low, high, curve["intercept"], curve["r_squared"], curve["clean_error_rate"]]
        for point in curve["points"]:
            causes = map(dict(point["causes"] or {}).get, _CAUSES)
            figures = [
                point["cer"],
                point["error_rate"],
                *point["interval"],
                point["errors"],
                point["tokens"],
            ]
            writer.writerow([_as_text(name), *figures, *causes, *line])
    return table.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, also after a separator of its own locale."""
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@])", r"\1'", cell)
