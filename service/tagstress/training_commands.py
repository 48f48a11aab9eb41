"""The commands that train. They import the trainers only when they run."""

import time
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tagstress.errors import located

if TYPE_CHECKING:
    from tagstress.training.recipe import Recipe

_PARTS = ("dictionary", "brill", "hmm", "lexical", "universal", "noise", "robust", "estimator", "measured")
_NETWORKS = ("robust", "estimator")
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_out = click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The model folder.")
_only = click.option("--only", multiple=True, type=click.Choice(_PARTS), help="Make just this; may be repeated.")


@click.command()
@click.argument("corpora", nargs=-1, required=True, type=_FILE)
@_out
@_only
@click.option("--upos", is_flag=True, help="Learn the UPOS column of CoNLL-U, not XPOS.")
@click.option("--dev", type=_FILE, help="Gold to calibrate and measure on. Default: a twentieth of the corpora.")
@click.option("--noise", "profiles", multiple=True, type=_FILE, help="A noise profile of your engine.")
@click.option("--pairs", multiple=True, type=_FILE, help="JSON Lines of your OCR and its truth.")
@click.option("--ocr", multiple=True, type=_FILE, help="Your OCR with gold tags, in five columns.")
@click.option("--text", multiple=True, type=_FILE, help="Correct untagged text.")
@click.option("--teacher", help="A pretrained language model that tags --text for robust: a folder or a name.")
@click.option(
    "--english/--no-english", default=None, help="Use the English word list. Default: if it fits the corpora."
)
@click.option("--steps", default=6000, show_default=True, type=click.IntRange(1), help="Batches for each network.")
@click.option("--credit", default="not stated", help="Who made the corpora, for the model cards.")
@click.option("--licence", default="not stated", help="Of the corpora and the models, for the cards.")
def train(corpora: Sequence[Path], out: Path, only: Sequence[str], **given: Any) -> None:
    """Train taggers and an error estimator on tagged CORPORA."""
    from tagstress.api.noise import read_profile
    from tagstress.training.recipe import ESTIMATOR_TOKENS, own_recipe

    if given["teacher"] and not given["text"]:
        raise click.UsageError("--teacher needs --text to tag.")
    if "universal" in only:
        raise click.UsageError("The table of universal tags is made by train-shipped.")
    with located("--noise"):
        profiles = [read_profile(path.read_bytes()) for path in given.pop("profiles")]
    recipe = own_recipe(corpora, profiles=profiles, **given)
    skipped = {"universal", *(["dictionary"] if recipe.english else [])}
    if not only and not find_spec("torch"):
        click.echo(
            "robust and the estimator are left out: they need the extra 'train' (pip install '.[train]').",
            err=True,
        )
        skipped |= {*_NETWORKS}
    if not recipe.estimator_steps and "estimator" in (only or {*_PARTS} - skipped):
        lack = f"An estimator needs {ESTIMATOR_TOKENS:,} tokens to learn from; add untagged ones with --text."
        if recipe.english:
            click.echo(f"{lack} The shipped one is kept.", err=True)
        elif only:
            raise click.UsageError(lack)
        else:
            click.echo(f"{lack} Until then the gate needs a reference.", err=True)
            skipped.add("estimator")
    _build(recipe, out, only or [part for part in _PARTS if part not in skipped])


@click.command()
@click.argument("data", type=_FOLDER)
@click.argument("nltk_data", type=_FOLDER)
@_out
@_only
@click.option("--leave-out", multiple=True, help="An engine or collection to train without, to measure on it.")
def train_shipped(data: Path, nltk_data: Path, out: Path, only: Sequence[str], leave_out: Sequence[str]) -> None:
    """Rebuild the shipped models from the public DATA and NLTK's data collection."""
    from tagstress.training.recipe import public_recipe

    _build(public_recipe(data, nltk_data, leave_out), out, only or _PARTS)


def _build(recipe: "Recipe", folder: Path, parts: Sequence[str]) -> None:
    from tagstress.training.build import Builder

    if not find_spec("torch") and {*parts} & {*_NETWORKS}:
        raise click.UsageError("robust and the estimator need the extra 'train' (pip install '.[train]').")
    builder = Builder(recipe, folder)
    for part in sorted(parts, key=_PARTS.index):
        began = time.monotonic()
        click.echo(f"{part}... ", nl=False, err=True)
        getattr(builder, part)()
        click.echo(f"{time.monotonic() - began:.0f} s", err=True)
