"""Makes real OCR output from any text: renders it, wears the image, and reads it with the installed Tesseract.

Tesseract 5 leans on a language model, so many of its errors are real words. No public pairs show that.
"""

import io
import os
import subprocess
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy.ndimage import gaussian_filter

from tagstress.formats.documents import read_document
from tagstress.text.document import Document

_FONTS = (
    "STIXGeneral",
    "STIXGeneral",
    "STIXGeneralItalic",
    "STIXGeneralBol",
    "DejaVuSerif",
    "DejaVuSans",
    "DejaVuSansMono",
)
_LINES, _LINE_LENGTH = 24, 70


def scanned_pages(sentences: Sequence[str], count: int, seed: int = 0) -> Iterator[tuple[Document, str]]:
    """What was read on each page, and its true text."""
    random = np.random.default_rng(seed)
    for _ in range(count):
        start = int(random.integers(len(sentences)))
        lines = textwrap.wrap(
            " ".join(" ".join(sentences[start : start + 60]).split()), _LINE_LENGTH, break_on_hyphens=False
        )
        read = subprocess.run(
            ["tesseract", "-", "-", "--psm", "6", "--dpi", "150", "tsv"],
            input=_image(lines[:_LINES], random),
            capture_output=True,
            check=True,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        )
        yield read_document(read.stdout, "tsv"), "\n".join(lines[:_LINES])


def _image(lines: Sequence[str], random: np.random.Generator) -> bytes:
    size = int(random.integers(18, 28))
    font = ImageFont.truetype(Path(matplotlib.get_data_path(), f"fonts/ttf/{random.choice(_FONTS)}.ttf"), size)
    page = Image.new("L", (int(max(map(font.getlength, lines))) + 40, int(1.35 * size * len(lines)) + 40), 255)
    for number, line in enumerate(lines):
        ImageDraw.Draw(page).text((20, 20 + 1.35 * size * number), line, font=font, fill=0)
    ink = gaussian_filter(np.asarray(page, np.float32), size * random.uniform(0.036, 0.062))
    ink += random.normal(0, random.uniform(10, 28), ink.shape)
    saved = io.BytesIO()
    Image.fromarray(ink > random.uniform(150, 185)).save(saved, "png")
    return saved.getvalue()
