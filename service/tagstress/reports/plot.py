"""The paper's Figure 3, as SVG."""

import io
import warnings
from itertools import cycle
from typing import Any

import numpy as np

from tagstress.scoring.sensitivity import Sensitivity

# Okabe and Ito's colours. Each line also has its own marker and dashes.
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#000000", "#D55E00", "#CC79A7", "#56B4E9")
_MARKERS = "os^DvPX*"
_DASHES = ("--", "-.", ":", "-", (0, (7, 2)), (0, (3, 1, 1, 1, 1, 1)))
_LONGEST_NAME = 24
_STYLE: Any = {"svg.fonttype": "none", "svg.hashsalt": "tagstress", "text.parse_math": False, "font.size": 12}


def sensitivity_svg(result: Sensitivity) -> str:
    # Imported here because it takes a third of a second and 30 MB, and most workers never draw.
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    # The viewer's fonts draw the text, so a glyph that Matplotlib's font lacks is no fault.
    with rc_context(_STYLE), warnings.catch_warnings(action="ignore"):
        figure = Figure((6.2, 4.6), layout="constrained")
        axes = figure.subplots()
        handles, labels = [], []
        styles = zip(result["results"].items(), cycle(_COLOURS), cycle(_MARKERS), cycle(_DASHES), strict=False)
        for (name, curve), colour, marker, dashes in styles:
            points = np.array(sorted((each["cer"], each["error_rate"], *each["interval"]) for each in curve["points"]))
            cers, rates, lows, highs = points.T
            axes.fill_between(cers, lows, highs, color=colour, alpha=0.12, linewidth=0)
            line = axes.plot(
                cers, curve["intercept"] + curve["ies"] * cers, color=colour, linestyle=dashes, linewidth=1.4
            )
            dots = axes.plot(cers, rates, marker, color=colour, markersize=5, clip_on=False)
            handles.append((*line, *dots))
            labels.append(f"{_printable(name)} (slope {curve['ies']:.2f})")
        end = result["voting"] and result["voting"]["break_even_cer"]
        if end is not None:
            axes.axvline(end, color="#555555", linewidth=1, linestyle=(0, (2, 3)))
            side = "left" if end < cers.mean() * 1.4 else "right"
            note = f"  voting stops helping at {end:.1%}  "
            axes.text(end, 0.02, note, transform=axes.get_xaxis_transform(), ha=side, color="#444444", fontsize=11)
        axes.set(xlabel="Character error rate", ylabel="Tag error rate", xlim=(0, None), ylim=(0, None))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(lambda rate, _: f"{100 * rate:.3g}%")
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(color="#e8e8e8", linewidth=0.6)
        axes.legend(handles, labels, loc="upper left", frameon=False, handlelength=3, fontsize=11).set_in_layout(False)
        drawing = io.StringIO()
        title = "Tag error rate against character error rate"
        figure.savefig(
            drawing,
            format="svg",
            metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")) | {"Title": title},
        )
    svg = drawing.getvalue()
    return svg[svg.index("<svg") :]


def _printable(name: str) -> str:
    shown = "".join(char if char.isprintable() else "\ufffd" for char in name)
    return shown if len(shown) <= _LONGEST_NAME else shown[: _LONGEST_NAME - 1] + "…"
