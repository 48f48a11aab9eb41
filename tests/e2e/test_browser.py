import re
import shutil
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.samples import GOLD, OCR, SENTENCES, TAGS, TRUTH

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
expect.set_options(timeout=30_000)

MARKUP = "<script>x('$\\a$')</script>"
MARKED = [[MARKUP, *tokens[1:]] for tokens in SENTENCES]
OWN = {"predictions": {MARKUP: [[MARKUP, *tags[1:]] for tags in TAGS]}}
SWEEP = {"gold": GOLD, "taggers": ["vote"], "observations": [OWN, OWN | {"ocr": MARKED}]}
REPORTS = {
    "sensitivity": SWEEP,
    "evaluate": {"gold": GOLD, "ocr": MARKED, "taggers": ["vote"], **OWN},
    "cer": {"reference": f"{TRUTH} {MARKUP}", "hypothesis": f"{OCR} {MARKUP}"},
    "gate": {"text": f"{OCR} {MARKUP}\f{TRUTH}", "max_cer": 0.01},
}


@pytest.fixture(scope="module")
def browser():
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@pytest.fixture
def page(browser, server):
    """A page that may load nothing from elsewhere, and log no error."""
    faults = []

    def only_local(route):
        if route.request.url.startswith((server.url, "file:")):
            route.continue_()
        else:
            faults.append(route.request.url)
            route.abort()

    page = browser.new_page()
    page.route("**/*", only_local)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", faults.append)
    yield page
    page.close()
    assert faults == []


@pytest.mark.parametrize("name", REPORTS)
def test_a_report_opens_fits_a_phone_and_keeps_markup_as_text(server, page, tmp_path, name):
    (tmp_path / "report.html").write_text(server.post(f"/v1/{name}", headers={"Accept": "text/html"}, **REPORTS[name]))
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto((tmp_path / "report.html").as_uri())
    assert page.locator("script").count() == 0
    assert MARKUP in page.locator("main").text_content()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    expect(page.locator(".verdict")).to_be_in_viewport()


def test_the_plot_alone(server, page, tmp_path):
    (tmp_path / "plot.svg").write_text(server.post("/v1/sensitivity?output=svg", **SWEEP))
    page.goto((tmp_path / "plot.svg").as_uri())
    assert page.locator("script").count() == 0
    assert MARKUP[:20] in "".join(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())


@pytest.mark.parametrize("name", ["evaluate", "cer", "gate"])
def test_a_long_document_makes_a_page_of_bounded_size(server, name):
    fields = {
        "evaluate": {"gold": GOLD * 300, "ocr": OCR * 300, "taggers": ["hmm"]},
        "cer": {"reference": TRUTH * 300, "hypothesis": OCR * 300},
        "gate": {"text": OCR * 300, "max_cer": 0.01},
    }
    report = server.post(f"/v1/{name}", output="html", **fields[name])
    assert len(report) < 500_000
    assert "the first" in report or "Only the beginning" in report


def test_the_root_leads_to_docs_whose_examples_work(server, page):
    page.goto(server.url)
    expect(page.locator(".opblock-post")).to_have_count(10)
    for operation in page.locator(".opblock-post").all():
        operation.locator(".opblock-summary-control").click()
        # The button is drawn before the example is filled in, and sends nothing until then.
        expect(operation.locator("textarea")).to_have_value(re.compile(r"\w"))
        operation.get_by_role("button", name="Execute").click()
        expect(operation.locator(".live-responses-table tbody .response-col_status")).to_have_text("200")
        operation.locator(".opblock-summary-control").click()
