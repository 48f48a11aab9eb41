"""Gates many files side by side. The list of work is kept on disk, so memory does not grow with it."""

import os
import sqlite3
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from fnmatch import fnmatch
from pathlib import Path
from typing import BinaryIO

import click

from tagstress_client._errors import TagstressError
from tagstress_client._results import Row, error_row, lines, origin, page_rows, still_holds, whole_files

STDIN = "-"
_ABOUT_THE_FILE = (400, 413, 422)

Judge = Callable[[bytes], Row]


def find_files(paths: Iterable[Path], pattern: str, above: tuple[Path, ...] = ()) -> Iterator[str]:
    """A folder gives its matching files at any depth, through links too, but no hidden ones.

    One that cannot be listed counts as a file, and so gets an error row.
    """
    for path in paths:
        try:
            entries = os.scandir(path)
        except OSError:
            yield STDIN if str(path) == STDIN else os.path.abspath(path)  # noqa: PTH100
            continue
        with entries:
            if (real := path.resolve()) not in above:
                shown = (entry for entry in entries if not entry.name.startswith("."))
                wanted = (e for e in shown if fnmatch(e.name.lower(), pattern.lower()) or os.path.isdir(e))  # noqa: PTH112
                yield from find_files(map(Path, wanted), pattern, (*above, real))


def run_batch(
    judge: Judge,
    probe: Callable[[], object],
    files: Iterable[str],
    settings: Row,
    signature: str,
    results: Path,
    jobs: int,
    quiet: bool,
) -> Iterator[tuple[list[Row], bool]]:
    """Each file's rows, and whether they are new. `results` gets the new ones, and gives the others.

    `probe` raises if the service cannot judge any file. `signature` is that of its verdicts.
    """
    with closing(sqlite3.connect("")) as work, ExitStack() as held:
        work.execute("create table waiting (file blob primary key) without rowid")
        work.executemany("insert or ignore into waiting values (?)", ((os.fsencode(file),) for file in files))

        def outdated(row: Row) -> bool:
            if row["settings"] != settings:
                raise ValueError(f"{results} was made with other settings, {row['settings']}; name another file")
            asked = work.execute("select 1 from waiting where file = ?", (os.fsencode(row["file"]),)).fetchone()
            return bool(asked) and (
                row["file"] == STDIN or not still_holds(row, origin(row["file"], settings), signature)
            )

        out = held.enter_context(_locked(results))
        if any(outdated(rows[0]) for rows, _ in whole_files(results)):
            current = results.with_name(f".{results.name}.new")
            with current.open("wb") as copy:
                copy.writelines(lines(rows) for rows, _ in whole_files(results) if not outdated(rows[0]))
            out.close()
            current.replace(results)
            out = held.enter_context(_locked(results))
        end = 0
        for rows, end in whole_files(results):  # noqa: B007
            if work.execute("delete from waiting where file = ?", (os.fsencode(rows[0]["file"]),)).rowcount:
                yield rows, False
        out.truncate(end)

        (count,) = work.execute("select count(*) from waiting").fetchone()
        waiting = (os.fsdecode(file) for (file,) in work.execute("select file from waiting order by file"))
        with click.progressbar(length=count, file=sys.stderr, hidden=quiet, show_pos=True) as bar:
            for rows in _side_by_side(lambda file: _rows(judge, probe, origin(file, settings)), waiting, jobs):
                out.write(lines(rows))
                out.flush()
                bar.update(1)
                yield rows, True


def _locked(results: Path) -> BinaryIO:
    out = results.open("ab")
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(out, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ValueError(f"another run is writing {results}") from None
    return out


def _side_by_side(judge: Callable[[str], list[Row]], files: Iterable[str], jobs: int) -> Iterator[list[Row]]:
    """Results in the order of the files, with only a few under way at a time."""
    pool = ThreadPoolExecutor(jobs)
    running: deque[Future[list[Row]]] = deque()
    try:
        for file in files:
            running.append(pool.submit(judge, file))
            if len(running) > 4 * jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _rows(judge: Judge, probe: Callable[[], object], source: Row) -> list[Row]:
    """A fault of this file is a row. Any other ends the run, so that resuming tries the file again."""
    try:
        content = sys.stdin.buffer.read() if source["file"] == STDIN else Path(source["file"]).read_bytes()
    except OSError as error:
        return [error_row(source, f"cannot read the file: {error.strerror}")]
    for _ in range(2):  # the service may have come back just after the last retry
        try:
            return page_rows(source, judge(content))
        except TagstressError as error:
            reason = str(error)
            if error.status in _ABOUT_THE_FILE:
                break
            probe()
    return [error_row(source, reason)]
