"""What the commands share: the connection, the form of the result, and the exit codes."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click
import orjson

from tagstress_client._client import Client, Json

# In order of precedence, where a run has several.
EXIT_CODES = {"error": 2, "fail": 1, "inconclusive": 3, "pass": 0}
_FORMS = ("html", "svg", "csv", "conllu", "tagged")
_FORMATS = ("text", "hocr", "alto", "page", "tsv", "conllu")
Command = Callable[..., Any]


class Content(click.Path):
    """A file's bytes; `-` is standard input."""

    def __init__(self) -> None:
        super().__init__(exists=True, dir_okay=False, allow_dash=True)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> bytes:
        name = os.fsdecode(super().convert(value, param, ctx))
        return sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()


FILE = Content()


def commas(kind: Callable[[str], Any]) -> Callable[[str], list[Any]]:
    def list_(text: str) -> list[Any]:
        return [kind(item.strip()) for item in text.split(",")]

    return list_


def weights(text: str) -> dict[str, float]:
    return {name.strip(): float(weight) for name, _, weight in (item.rpartition("=") for item in text.split(","))}


def noise(text: str) -> str | Path:
    return text if text in ("uniform", "ocr") else Path(text)


@dataclass(frozen=True)
class Session:
    client: Client
    as_json: bool
    form: Any  # for `Client.output`, or None
    out: Path | None

    def show(self, method: str, readable: Callable[[Json], str], **fields: Any) -> Json:
        """Call an endpoint and write its result. Returns the reply, if it was JSON."""
        reply = getattr(self.client.output(self.form) if self.form else self.client, method)(**fields)
        text = reply if self.form else (orjson.dumps(reply).decode() if self.as_json else readable(reply)) + "\n"
        if self.out:
            self.out.write_bytes(text.encode())
        else:
            click.echo(text.encode(), nl=False)
        return {} if self.form else reply


def connection_options(command: Command) -> Command:
    for option in (
        click.option("--json", "as_json", is_flag=True, help="Print JSON."),
        click.option("--retries", type=click.IntRange(0), help="For each request. Default: 6."),
        click.option("--timeout", type=click.FloatRange(0, min_open=True), help="Seconds. Default: 140."),
        click.option("--url", "base_url", help="Default: $TAGSTRESS_URL, or http://127.0.0.1:8000."),
    ):
        command = option(command)
    return command


def in_session(*forms: str, out_help: str = "Write to this file.") -> Callable[[Command], Command]:
    """Gives a command the shared options as a `Session`. Those of the connection may also come before its name."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(out: Path | None, output: str | None = None, **given: Any) -> Any:
            shared = click.get_current_context().find_root().params
            chosen = {
                name: shared[name] if (value := given.pop(name)) is None or value is False else value for name in shared
            }
            as_json = chosen.pop("as_json")
            chosen["base_url"] = chosen["base_url"] or os.environ.get("TAGSTRESS_URL")
            settings = {name: value for name, value in chosen.items() if value is not None}
            ending = out.suffix[1:].lower() if out and not output and not as_json else ""
            if ending in _FORMS and ending not in forms:
                raise click.UsageError(
                    f"This command cannot write {ending}; it can write {', '.join(['json', *forms])}."
                )
            output = ending if ending in forms else output
            as_json = as_json or (ending == "json" and command.__name__ != "learn_noise")  # a profile is JSON as it is
            return command(
                Session(Client(token=os.environ.get("TAGSTRESS_TOKEN"), **settings), as_json, output, out), **given
            )

        decorated = click.option("-o", "--out", type=click.Path(dir_okay=False, path_type=Path), help=out_help)(run)
        if forms:
            about = "The form of the result. Default: by the ending of --out."
            decorated = click.option("--output", type=click.Choice(forms), help=about)(decorated)
        return connection_options(decorated)

    return decorate


format_option = click.option(
    "--format",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="Of the OCR file, if it is not to be recognised.",
)
taggers_option = click.option("--taggers", type=commas(str), metavar="NAME,...")
weights_option = click.option("--weights", type=weights, metavar="NAME=WEIGHT,...")
tagset_option = click.option("--tagset", type=click.Choice(["penn", "universal"]))
confidence_option = click.option("--confidence", type=float, help="The level of intervals.")
noise_option = click.option("--noise", type=noise, metavar="uniform|ocr|FILE")
seed_option = click.option("--seed", type=int)
