"""The `tagstress` command."""

import dataclasses
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from tagstress import __version__
from tagstress.errors import InputError, ModelError
from tagstress.limits import Limits
from tagstress.training_commands import train, train_shipped

_Command = Callable[..., Any]
_SECONDS = click.FloatRange(0, min_open=True)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (InputError, ModelError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, commands=[train, train_shipped])
@click.version_option(__version__)
def main() -> None:
    """Measure how much OCR errors damage part-of-speech tagging."""


def _setting(name: str, **options: Any) -> Callable[[_Command], _Command]:
    variable = "TAGSTRESS_" + name.upper().replace("-", "_")
    return click.option(f"--{name}", envvar=variable, show_envvar=True, show_default=True, **options)


def _limit_settings(command: _Command) -> _Command:
    for limit in reversed(dataclasses.fields(Limits)):
        command = _setting(f"max-{limit.name.replace('_', '-')}", default=limit.default, type=click.IntRange(1))(
            command
        )
    return command


@main.command()
@_setting("host", default="127.0.0.1")
@_setting("port", default=8000, type=click.IntRange(0, 65535))
@_setting("workers", type=click.IntRange(1), help="Default: one for each core.")
@_setting("models", type=click.Path(exists=True, file_okay=False, path_type=Path), help="A folder from `train`.")
@_setting("plugin", multiple=True, help="NAME or NAME=ARGUMENT; may be repeated.")
@_setting("deadline", default=120.0, type=_SECONDS, help="Seconds for one request.")
@_setting("stall", default=10.0, type=_SECONDS, help="Seconds that a client may send or take nothing.")
@_limit_settings
def serve(
    host: str,
    port: int,
    workers: int | None,
    models: Path | None,
    plugin: tuple[str, ...],
    deadline: float,
    stall: float,
    **most: int,
) -> None:
    """Run the service. If TAGSTRESS_TOKEN is set, requests need it as a bearer token."""
    token = os.environ.get("TAGSTRESS_TOKEN")
    if token is not None and not token.strip():
        raise click.UsageError("TAGSTRESS_TOKEN is set but empty. Give it a value, or unset it to serve without one.")
    memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    scratch, parent = tempfile.mkdtemp(prefix="tagstress-", dir=memory), os.getpid()
    # These libraries read their settings when they are imported.
    os.environ |= {"PROMETHEUS_MULTIPROC_DIR": scratch, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    from tagstress import server
    from tagstress.settings import Settings
    from tagstress.store import SHIPPED

    limits = Limits(**{name.removeprefix("max_"): value for name, value in most.items()})
    settings = Settings(models or SHIPPED, plugin, token and token.strip(), deadline, stall, limits)
    try:
        server.serve(host, port, workers, settings, scratch)
    finally:
        if os.getpid() == parent:  # a worker leaves through here too
            shutil.rmtree(scratch)


@main.command()
def openapi() -> None:
    """Print the OpenAPI document."""
    from tagstress.api.spec import specification_yaml

    click.echo(specification_yaml().encode(), nl=False)
