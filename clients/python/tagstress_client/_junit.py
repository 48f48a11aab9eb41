"""Rows as JUnit XML: a test case for each page."""

import shutil
from collections import Counter
from pathlib import Path
from typing import BinaryIO
from xml.etree.ElementTree import Element, SubElement, tostring

from tagstress_client._results import Row
from tagstress_client._tables import printable

_ELEMENTS = {"fail": "failure", "error": "error", "inconclusive": "skipped"}


def case(row: Row) -> bytes:
    element = Element("testcase", classname=printable(row["file"]), name=f"page {row['page']}")
    if row["verdict"] in _ELEMENTS:
        SubElement(element, _ELEMENTS[row["verdict"]], message=printable(row["reason"]))
    return tostring(element, "unicode").encode() + b"\n"


def write_suite(cases: BinaryIO, verdicts: Counter[str], target: Path) -> None:
    counts = f'failures="{verdicts["fail"]}" errors="{verdicts["error"]}" skipped="{verdicts["inconclusive"]}"'
    cases.seek(0)
    with target.open("wb") as xml:
        xml.write(f'<testsuite name="tagstress" tests="{verdicts.total()}" {counts}>\n'.encode())
        shutil.copyfileobj(cases, xml)
        xml.write(b"</testsuite>\n")
