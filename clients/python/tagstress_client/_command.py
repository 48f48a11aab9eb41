"""The `tagstress-client` command."""

import gc
import json
import sys
from dataclasses import replace
from typing import Any

import click

from tagstress_client import __version__, _options, _tables
from tagstress_client._errors import TagstressError
from tagstress_client._gate_command import gate
from tagstress_client._options import EXIT_CODES, FILE, Session, commas, in_session


@click.group(commands=[gate])
@click.version_option(__version__)
@_options.connection_options
def commands(**_: Any) -> None:
    """Call a tagstress service. A file named - is standard input; a token comes from $TAGSTRESS_TOKEN.

    Exit codes: 0 pass, 1 fail, 2 error, 3 inconclusive.
    """


def main() -> None:
    """Whatever goes wrong, the code is 2: the interpreter's own 1 would read as a verdict."""
    # A large reply is many lists, and collecting while it is read takes longer than reading.
    gc.set_threshold(20_000, 100, 100)
    try:
        code = commands(standalone_mode=False)
    except SystemExit as leaving:  # click leaves with 1 on a closed pipe
        sys.exit(leaving.code and EXIT_CODES["error"])
    except click.ClickException as error:
        error.show()
    except click.Abort:
        click.echo("Interrupted.", err=True)
    except (TagstressError, OSError, ValueError) as error:
        click.echo(_tables.printable(f"Error: {error}"), err=True)
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
    else:
        sys.exit(code)
    sys.exit(EXIT_CODES["error"])


@commands.command()
@in_session()
def health(session: Session) -> None:
    """Check that the service answers."""
    session.show("health", lambda reply: f"{reply['status']}: tagstress {reply['version']}")


@commands.command()
@in_session()
def taggers(session: Session) -> None:
    """List the taggers."""
    session.show("taggers", _tables.taggers)


@commands.command()
@click.argument("document", type=FILE)
@_options.taggers_option
@_options.weights_option
@_options.tagset_option
@_options.format_option
@click.option("--confidences", is_flag=True, help="Of robust's tags.")
@in_session("conllu", "tagged")
def tag(session: Session, **fields: Any) -> None:
    """Tag a text or an OCR file."""
    session.show("tag", _tables.tagged, **fields)


@commands.command()
@click.argument("predictions", type=FILE)
@_options.weights_option
@in_session()
def vote(session: Session, **fields: Any) -> None:
    """Combine PREDICTIONS, which are JSON: {"name": [["tag", ...], ...], ...}."""
    session.show("vote", _tables.voted, **fields)


@commands.command()
@click.argument("file", type=FILE)
@click.option("--cer", required=True, type=float, help="The character error rate, as a fraction.")
@click.option("--gold", "is_gold", is_flag=True, help="FILE is a tagged corpus; keep its tags.")
@_options.noise_option
@_options.seed_option
@_options.format_option
@click.option("--edits", is_flag=True, help="List the edits, with --json.")
@in_session("conllu", "tagged")
def corrupt(session: Session, file: bytes, is_gold: bool, **fields: Any) -> None:
    """Damage a text at a known character error rate."""
    if is_gold and not (session.form or session.as_json):
        session = replace(session, form="tagged")
    session.show("corrupt", _tables.corrupted, **{"gold" if is_gold or session.form else "document": file}, **fields)


@commands.command()
@click.argument("gold", type=FILE)
@click.option("--ocr", type=FILE, help="OCR output of the gold's text.")
@click.option("--predictions", type=FILE, help="Your own tags, as for vote.")
@click.option("--clean-predictions", type=FILE, help="The same for the gold's tokens.")
@_options.taggers_option
@_options.weights_option
@_options.tagset_option
@_options.format_option
@_options.confidence_option
@click.option("--details", is_flag=True, help="Every token, with --json.")
@in_session("html")
def evaluate(session: Session, **fields: Any) -> None:
    """Score taggers against GOLD."""
    session.show("evaluate", _tables.evaluated, **fields)


@commands.command()
@click.argument("gold", type=FILE)
@_options.taggers_option
@click.option("--rates", type=commas(float), metavar="RATE,...")
@click.option("--trials", type=int)
@_options.noise_option
@_options.seed_option
@click.option("--ocr", multiple=True, type=FILE, help="Real OCR of the gold's text, in place of noise; repeat it.")
@_options.weights_option
@_options.tagset_option
@_options.confidence_option
@in_session("html", "svg", "csv")
def sensitivity(session: Session, ocr: tuple[bytes, ...], **fields: Any) -> None:
    """Measure how fast tag errors on GOLD grow with character errors."""
    observations = [{}, *({"ocr": each} for each in ocr)] if ocr else None
    session.show("sensitivity", _tables.swept, observations=observations, **fields)


@commands.command()
@click.argument("figures", type=FILE)
@click.option("--vote", help="The tagger that is the vote of the others.")
@_options.confidence_option
@in_session()
def fit(session: Session, figures: bytes, **fields: Any) -> None:
    """Fit lines to FIGURES, which are JSON: {"rates": [...], "error_rates": {"name": [...]}}."""
    given = json.loads(figures)
    if not isinstance(given, dict) or given.keys() != {"rates", "error_rates"}:
        raise click.UsageError("FIGURES must be an object with just 'rates' and 'error_rates'.")
    session.show("fit", _tables.fitted, **given, **fields)


@commands.command()
@click.argument("reference", type=FILE)
@click.argument("hypothesis", type=FILE)
@click.option("--normalization", type=click.Choice(["nfc", "fold"]))
@_options.format_option
@click.option("--alignment", is_flag=True, help="Give the alignment, with --json.")
@in_session("html")
def cer(session: Session, **fields: Any) -> None:
    """Measure the character and word error rates of HYPOTHESIS."""
    session.show("cer", _tables.measured, **fields)


@commands.command()
@click.argument("pairs", type=FILE)
@in_session()
def learn_noise(session: Session, pairs: bytes) -> None:
    """Learn a noise profile from PAIRS: JSON Lines with "ocr" and "truth"."""
    session.show("learn_noise", _tables.learned, pairs=pairs)


@commands.command()
@click.argument("gold", type=FILE)
@click.option("--baseline-ocr", type=FILE)
@click.option("--baseline-tagger")
@click.option("--baseline-predictions", type=FILE, help='JSON: [["tag", ...], ...].')
@click.option("--candidate-ocr", type=FILE)
@click.option("--candidate-tagger")
@click.option("--candidate-predictions", type=FILE)
@click.option("--tolerance", type=float, help="The acceptable rise in tag error rate, as a fraction. Default: 0.")
@_options.tagset_option
@_options.confidence_option
@_options.seed_option
@in_session()
def compare(session: Session, **fields: Any) -> int:
    """Test whether the candidate tags GOLD worse than the baseline."""
    for side in ("baseline", "candidate"):
        parts = {part: fields.pop(f"{side}_{part}") for part in ("ocr", "tagger", "predictions")}
        fields[side] = {part: value for part, value in parts.items() if value is not None}
    return EXIT_CODES[session.show("compare", _tables.compared, **fields)["verdict"]]
