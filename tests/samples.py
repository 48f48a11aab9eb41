"""Inputs that many tests share."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "docs/examples"
GOLD_FILE = EXAMPLES / "gold.txt"


def tagged(text):
    """`word/TAG` lines as the JSON form of gold."""
    rows = [[item.rsplit("/", 1) for item in line.split()] for line in text.splitlines() if not line.startswith("# ")]
    return [{"tokens": [word for word, _ in row], "tags": [tag for _, tag in row]} for row in rows]


def conllu(*rows):
    """Each row is an id, a form, a UPOS and an XPOS."""
    return "".join(f"{number}\t{form}\t_\t{upos}\t{xpos}\t_\t_\t_\t_\t_\n" for number, form, upos, xpos in rows) + "\n"


GOLD = tagged(GOLD_FILE.read_text())
SENTENCES = [sentence["tokens"] for sentence in GOLD]
TAGS = [sentence["tags"] for sentence in GOLD]
TRUTH = (EXAMPLES / "truth.txt").read_text()
OCR = (EXAMPLES / "ocr.txt").read_text()
GERMAN = (
    "Die alte Karte zeigt einen Hafen, den es nicht mehr gibt. Zwei Schreiber haben das Register mit der Hand "
    "abgeschrieben, und niemand weiß, wer das kleine Schiff in die Ecke gezeichnet hat. Wir werden die übrigen "
    "Bände noch vor dem Winter aufnehmen, wenn das Wetter es erlaubt."
)

# Table 2 of Lin (2002), as fractions.
PAPER_RATES = [0, 0.005, 0.01, 0.02, 0.03, 0.04, 0.06, 0.08, 0.12]
PAPER_ERRORS = {
    name: [percent / 100 for percent in column]
    for name, column in {
        "brill": [6.601391, 7.892614, 9.515195, 10.40556, 12.95487, 13.99841, 16.79662, 21.48569, 26.15713],
        "nlp": [6.648939, 8.069415, 10.31622, 12.00926, 14.74638, 17.21688, 21.45045, 26.25987, 33.52958],
        "cogilex": [10.65501, 11.97789, 13.7682, 14.8037, 17.10893, 19.06806, 21.94593, 26.16537, 31.24594],
        "voting": [5.04502, 6.430418, 8.46303, 9.715414, 12.72316, 14.01645, 17.4538, 21.66885, 27.64517],
    }.items()
}
