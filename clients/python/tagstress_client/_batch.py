"""Gates many files side by side. The list of work is kept on disk, so memory does not grow with it."""

import os
import sqlite3
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from fnmatch import fnmatch
from pathlib import Path
from typing import BinaryIO

import click

from tagstress_client._errors import TagstressError
from tagstress_client._results import Row, error_row, lines, page_rows, whole_files

_ABOUT_THE_FILE = (400, 413, 422)

Judge = Callable[[bytes], Row]


def find_files(paths: Iterable[Path], pattern: str) -> Iterator[str]:
    """A folder gives its matching files at any depth, but no hidden ones."""
    for path in paths:
        if not path.is_dir():
            yield os.path.abspath(path)  # noqa: PTH100
            continue
        with os.scandir(path) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False) or (
                    not entry.is_dir() and fnmatch(entry.name.lower(), pattern.lower())
                ):
                    yield from () if entry.name.startswith(".") else find_files([Path(entry)], pattern)


def run_batch(
    judge: Judge,
    probe: Callable[[], object],
    files: Iterable[str],
    settings: Row,
    results: Path,
    jobs: int,
    show: Callable[[list[Row]], None] | None,
) -> Counter[str]:
    """Append the rows of the files that `results` lacks. Returns the count of each verdict in all of it.

    `probe` raises if the service cannot judge any file.
    """
    verdicts: Counter[str] = Counter()
    with closing(sqlite3.connect("")) as work, results.open("ab") as out:
        _lock(out)
        work.execute("create table waiting (file blob primary key) without rowid")
        work.executemany("insert or ignore into waiting values (?)", ((os.fsencode(file),) for file in files))
        end = 0
        for rows, end in whole_files(results):  # noqa: B007
            if rows[0]["settings"] != settings:
                raise ValueError(f"{results} was made with other settings, {rows[0]['settings']}; name another file")
            work.execute("delete from waiting where file = ?", (os.fsencode(rows[0]["file"]),))
            verdicts.update(row["verdict"] for row in rows)
        out.truncate(end)

        (count,) = work.execute("select count(*) from waiting").fetchone()
        waiting = (os.fsdecode(file) for (file,) in work.execute("select file from waiting order by file"))
        hidden = not sys.stderr.isatty() or (show is not None and sys.stdout.isatty())
        with click.progressbar(length=count, file=sys.stderr, hidden=hidden, show_pos=True) as bar:
            for rows in _side_by_side(lambda file: _rows(judge, probe, file, settings), waiting, jobs):
                out.write(lines(rows))
                out.flush()
                verdicts.update(row["verdict"] for row in rows)
                if show:
                    show(rows)
                bar.update(1)
    return verdicts


def _lock(results: BinaryIO) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(results, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ValueError(f"another run is writing {results.name}") from None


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


def _rows(judge: Judge, probe: Callable[[], object], file: str, settings: Row) -> list[Row]:
    """A fault of this file is a row. Any other ends the run, so that resuming tries the file again."""
    try:
        content = Path(file).read_bytes()
    except OSError as error:
        return [error_row(file, settings, f"cannot read the file: {error.strerror}")]
    for _ in range(2):  # the service may have come back just after the last retry
        try:
            return page_rows(file, settings, judge(content))
        except TagstressError as error:
            reason = str(error)
            if error.status in _ABOUT_THE_FILE:
                break
            probe()
    return [error_row(file, settings, reason)]
