"""A results file as JUnit XML: a test case for each page."""

from collections import Counter
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from tagstress_client._results import whole_files
from tagstress_client._tables import printable

_ELEMENTS = {"fail": "failure", "error": "error", "inconclusive": "skipped"}


def write_junit(results: Path, verdicts: Counter[str], target: Path) -> None:
    counts = f'failures="{verdicts["fail"]}" errors="{verdicts["error"]}" skipped="{verdicts["inconclusive"]}"'
    with target.open("w", encoding="utf-8") as xml:
        xml.write(f'<testsuite name="tagstress" tests="{verdicts.total()}" {counts}>\n')
        for rows, _ in whole_files(results):
            for row in rows:
                case = Element("testcase", classname=printable(row["file"]), name=f"page {row['page']}")
                if row["verdict"] in _ELEMENTS:
                    SubElement(case, _ELEMENTS[row["verdict"]], message=printable(row["reason"]))
                xml.write(tostring(case, "unicode") + "\n")
        xml.write("</testsuite>\n")
