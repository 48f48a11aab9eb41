"""The command `gate`."""

import json
import os
import sys
from collections import Counter
from pathlib import Path
from typing import Any
from zlib import crc32

import click

from tagstress_client import _tables
from tagstress_client._options import EXIT_CODES, FILE, Session, confidence_option, format_option, in_session


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--max-cer", type=float, help="The budget for character errors, as a fraction.")
@click.option("--max-added-error-rate", type=float, help="The budget for the tag errors that the OCR adds.")
@click.option("--reference", type=FILE, help="The true text, for one file.")
@click.option("--tagger", help="Whose sensitivity counts. Default: vote.")
@click.option("--ies", type=float, help="Your own tagger's sensitivity.")
@click.option("--max-suspects", type=int, help="For each file.")
@confidence_option
@format_option
@click.option("--glob", default="*", help="Which files of a folder to take, such as '*.xml'.")
@click.option("--jobs", default=4, show_default=True, type=click.IntRange(1, 64), help="Requests side by side.")
@click.option("--junit", type=click.Path(dir_okay=False, path_type=Path), help="Also write JUnit XML here.")
@in_session("html", out_help="Write JSON Lines here, a row a page. If the file exists, the run resumes.")
def gate(
    session: Session,
    paths: tuple[Path, ...],
    reference: bytes | None,
    glob: str,
    jobs: int,
    junit: Path | None,
    **given: Any,
) -> int:
    """Judge every page of these files and folders."""
    settings = {name: value for name, value in given.items() if value is not None}
    if (session.form or reference is not None) and (len(paths) > 1 or paths[0].is_dir()):
        raise click.UsageError("An HTML report, or --reference, takes one file.")
    if session.form:
        if junit:
            raise click.UsageError("Ask for an HTML report or for --junit, not both.")
        fields = {**settings, "document": FILE.convert(str(paths[0]), None, None), "reference": reference}
        session.show("gate", str, **fields)
        return EXIT_CODES[session.client.gate(**fields)["verdict"]]

    # Imported here so that the other commands start sooner.
    from tempfile import TemporaryDirectory

    from tagstress_client import _junit
    from tagstress_client._batch import find_files, run_batch

    def probe() -> str:
        reply = session.client.gate("", reference=None if reference is None else "", **settings | {"format": None})
        return str(reply["signature"])

    def judge(content: bytes) -> dict[str, Any]:
        return session.client.gate(document=content, reference=reference, **settings)

    if session.out and session.out.exists() and not session.out.is_file():
        raise click.UsageError("--out must be an ordinary file, to resume from. For standard output, use --json.")
    signature = probe()  # a wrong setting is no fault of each file
    own = {os.path.abspath(path) for path in (session.out, junit) if path}  # noqa: PTH100
    files = (file for file in find_files(paths, glob) if file not in own)
    recorded = settings | ({} if reference is None else {"reference": crc32(reference)})
    quiet = not sys.stderr.isatty() or (not session.out and sys.stdout.isatty())
    verdicts: Counter[str] = Counter()
    earlier = 0
    with TemporaryDirectory() as scratch, Path(scratch, "cases").open("w+b") as cases:
        results = session.out or Path(scratch, "results")
        for rows, new in run_batch(judge, probe, files, recorded, signature, results, jobs, quiet):
            verdicts.update(row["verdict"] for row in rows)
            earlier += 0 if new else len(rows)
            cases.writelines(map(_junit.case, rows if junit else []))
            if not session.out:
                click.echo("\n".join(map(json.dumps, rows) if session.as_json else map(_tables.page, rows)))
        if junit:
            _junit.write_suite(cases, verdicts, junit)
    if not verdicts:
        raise ValueError("no file was found")
    if session.out or verdicts.total() > 1:
        counts = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in reversed(EXIT_CODES))
        click.echo(counts + (f" ({earlier} from an earlier run)" if earlier else ""), err=True)
    return next(code for verdict, code in EXIT_CODES.items() if verdicts[verdict])
