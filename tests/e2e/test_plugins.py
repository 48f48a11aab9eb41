import random

import nltk
import pytest
import requests
import spacy
from spacy.training import Example

from tests.samples import GOLD, SENTENCES, TAGS
from tests.servers import Server

HALF = list(zip(SENTENCES, TAGS, strict=True))[::2]


@pytest.fixture(scope="module")
def plugged(tmp_path_factory):
    """A server with both adapters, on models trained here; and what each library itself gives."""
    folder = tmp_path_factory.mktemp("models")
    random.seed(0)
    nltk.data.path.append(str(folder))
    perceptron = nltk.PerceptronTagger(load=False)
    perceptron.train([list(zip(*pair, strict=True)) for pair in HALF], save_loc=str(folder / "nltk"))
    pipeline = spacy.blank("en")
    pipeline.add_pipe("tagger")
    examples = [Example.from_dict(spacy.tokens.Doc(pipeline.vocab, tokens), {"tags": tags}) for tokens, tags in HALF]
    optimiser = pipeline.initialize(lambda: examples)
    for _ in range(15):
        pipeline.update(examples, sgd=optimiser)
    pipeline.to_disk(folder / "spacy")
    expected = {
        "nltk": [[tag for _, tag in perceptron.tag(tokens)] for tokens in SENTENCES],
        "spacy": [[token.tag_ for token in pipeline(spacy.tokens.Doc(pipeline.vocab, tokens))] for tokens in SENTENCES],
    }
    with Server(TAGSTRESS_PLUGIN=f"nltk={folder}/nltk spacy={folder}/spacy") as server:
        yield server, expected


def test_the_adapters_give_the_libraries_tags(plugged):
    server, expected = plugged
    tags = server.post("/v1/tag", sentences=[*SENTENCES, [], [""]], taggers=["nltk", "spacy"])["tags"]
    assert {name: rows[:-2] for name, rows in tags.items()} == expected
    assert [each["name"] for each in requests.get(server.url + "/v1/taggers").json()["taggers"]][-2:] == [
        "nltk",
        "spacy",
    ]


def test_a_plugin_is_swept_and_can_vote(plugged):
    server, expected = plugged
    result = server.post(
        "/v1/sensitivity", gold=GOLD, rates=[0, 0.1], taggers=["spacy", "vote"], weights={"nltk": 1, "lexical": 0}
    )
    assert result["results"]["spacy"]["ies"] > 0
    assert result["voting"]["members"] == ["brill", "hmm", "nltk"]
    assert (
        server.post("/v1/tag", sentences=SENTENCES, taggers=["vote"], weights={"nltk": 9})["tags"]["vote"]
        == expected["nltk"]
    )
    assert "has not been measured" in server.refusal("/v1/gate", text="a", tagger="nltk", max_added_error_rate=0.1)


def test_plugins_are_off_until_switched_on(server):
    assert "there is no 'nltk'" in server.refusal("/v1/tag", text="a", taggers=["nltk"])
    with pytest.raises(RuntimeError, match="Installed: nltk, spacy"), Server("--plugin", "stanza"):
        pass
