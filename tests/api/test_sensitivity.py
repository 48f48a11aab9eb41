import csv
import io

import pytest
import requests
from scipy import stats

from tests.samples import EXAMPLES, GOLD, GOLD_FILE, OCR, PAPER_ERRORS, PAPER_RATES, TAGS


@pytest.fixture(scope="module")
def sweep(server):
    return server.post("/v1/sensitivity", gold=GOLD, seed=0, trials=5)


def test_the_papers_tables_2_and_3(server):
    result = server.post("/v1/sensitivity/fit", rates=PAPER_RATES, error_rates=PAPER_ERRORS)
    slopes = [line["ies"] for line in result["results"].values()]
    assert slopes == pytest.approx([1.6278, 2.2443, 1.7168, 1.8671], abs=0.00006)
    assert slopes == pytest.approx([1.6263, 2.2458, 1.7168, 1.8671], abs=0.002)
    assert result["rankings"] == {
        "by_ies": ["brill", "cogilex", "voting", "nlp"],
        "by_clean_error_rate": ["voting", "brill", "nlp", "cogilex"],
    }
    assert result["voting"]["break_even_cer"] == pytest.approx(0.053, abs=0.0005)
    assert result["voting"]["first_loss_cer"] == 0.04
    assert result["voting"]["gains"][0]["relative_gain"] > 0.2


def test_the_line_fits_the_points(sweep):
    for curve in sweep["results"].values():
        assert [point["rate"] for point in curve["points"]] == PAPER_RATES
        assert [point["cer"] for point in curve["points"]] == pytest.approx(PAPER_RATES, rel=0.05)
        line = stats.linregress(*([point[name] for point in curve["points"]] for name in ("cer", "error_rate")))
        assert (curve["ies"], curve["intercept"], curve["r_squared"]) == pytest.approx(
            (line.slope, line.intercept, line.rvalue**2)
        )
        assert curve["ies_interval"][0] < curve["ies"] < curve["ies_interval"][1]
        assert curve["clean_error_rate"] == curve["points"][0]["error_rate"]


def test_robust_withstands_noise(sweep):
    assert sweep["results"]["robust"]["ies"] < sweep["results"]["vote"]["ies"] / 3
    assert sweep["rankings"]["by_ies"][0] == "robust"


def test_the_gain_is_over_the_best_member(sweep):
    for at, gain in enumerate(sweep["voting"]["gains"]):
        errors = {name: curve["points"][at]["error_rate"] for name, curve in sweep["results"].items()}
        assert gain["gain"] == min(errors[name] for name in ("brill", "hmm", "lexical")) - errors["vote"]


@pytest.mark.parametrize("noise", ["uniform", "ocr"])
def test_every_tagger_sees_the_copy_that_corrupt_gives(server, noise):
    swept = server.post("/v1/sensitivity", gold=GOLD, rates=[0.02, 0.1], seed=7, noise=noise)["results"]
    copy = server.post("/v1/corrupt", gold=GOLD, cer=0.1, seed=7, noise=noise)["gold"]
    for name, score in server.post("/v1/evaluate", gold=GOLD, ocr=[each["tokens"] for each in copy])["results"].items():
        assert all(swept[name]["points"][1][key] == score[key] for key in ("errors", "interval", "causes"))


def test_a_form_gives_what_json_gives(server, sweep):
    rates = ",".join(map(str, PAPER_RATES))
    form = server.post(
        "/v1/sensitivity", gold=GOLD_FILE.read_bytes(), seed="0", trials="5", rates=rates, taggers="hmm, vote"
    )
    assert form["results"] == {name: sweep["results"][name] for name in ("hmm", "vote")}


def test_real_ocr_at_several_qualities(server):
    texts = [(EXAMPLES / "better-ocr.txt").read_text(), OCR]
    curve = server.post("/v1/sensitivity", gold=GOLD, observations=[{"ocr": text} for text in texts])["results"]["hmm"]
    better, worse = (server.post("/v1/evaluate", gold=GOLD, ocr=text) for text in texts)
    rise = worse["results"]["hmm"]["error_rate"] - better["results"]["hmm"]["error_rate"]
    assert curve["ies"] == pytest.approx(rise / (worse["cer"] - better["cer"]))


def test_observations_as_parts_of_a_form(server):
    parts = [("gold", "a/DT map/NN"), ("observations", '{\n "ocr": "a map"}'), ("observations", "a rnap")]
    points = requests.post(server.url + "/v1/sensitivity", files=parts).json()["results"]["hmm"]["points"]
    assert [point["cer"] for point in points] == [0, 0.4]


def test_only_a_vote_is_taken_for_one(server):
    assert (
        server.post("/v1/sensitivity/fit", rates=[0, 0.1], error_rates={"pivot": [0, 1], "b": [0, 1]})["voting"] is None
    )


def test_a_perfect_tagger_has_no_slope_and_its_name_stays_text(server):
    copy = server.post("/v1/corrupt", gold=GOLD, cer=0.05, seed=0)["gold"]
    own = {"predictions": {"=1+1": TAGS}}
    request = {"gold": GOLD, "observations": [own, own | {"ocr": [each["tokens"] for each in copy]}]}
    curve = server.post("/v1/sensitivity", **request)["results"]["=1+1"]
    assert (curve["ies"], curve["r_squared"], curve["points"][1]["causes"]["direct"]) == (0, None, 0)
    rows = list(csv.DictReader(io.StringIO(server.post("/v1/sensitivity", headers={"Accept": "text/csv"}, **request))))
    assert [(row["tagger"], float(row["cer"])) for row in rows] == [
        ("'=1+1", point["cer"]) for point in curve["points"]
    ]


@pytest.mark.parametrize(
    ("path", "fields", "message"),
    [
        ("", {"gold": GOLD, "rates": [0, 5]}, "rates[1]: got 5"),
        ("", {"gold": GOLD, "rates": [0, 0]}, "a slope needs at least two"),
        ("", {"gold": GOLD, "rates": [0, 0.1], "observations": [{}, {}]}, "not both"),
        ("", {"gold": GOLD, "observations": [{"predictions": {"a": TAGS}}, {}]}, "observations[1]"),
        ("/fit", {"rates": [0, 0.1], "error_rates": {"a": [0.1, 0.2, 0.3]}}, "there are 3, for 2 rates"),
        ("/fit", {"rates": [0, 0.1], "error_rates": {"a": [6.6, 26.1]}}, "rates are fractions"),
    ],
)
def test_refusals(server, path, fields, message):
    assert message in server.refusal("/v1/sensitivity" + path, **fields)


def test_a_point_does_not_depend_on_the_other_rates(server):
    def points(rates):
        request = {"gold": [*GOLD * 30, {"tokens": [], "tags": []}], "noise": "ocr", "trials": 8, "seed": 0}
        return server.post("/v1/sensitivity", rates=rates, taggers=["vote"], **request)["results"]["vote"]["points"]

    together = points([0.1, 0, 0.02, 0.05])
    assert [point["rate"] for point in together] == [0.1, 0, 0.02, 0.05]
    assert points([0.05, 0.1]) == [together[3], together[0]]
