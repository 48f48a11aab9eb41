import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagstress.errors import ModelError
from tagstress.noise.damage import CorpusDamage, randomness
from tagstress.noise.uniform import Uniform
from tagstress.store import SHIPPED, Model
from tagstress.taggers.brill import Brill
from tagstress.taggers.catalog import Catalog
from tagstress.taggers.hmm import Hmm
from tagstress.taggers.lexicon import Lexicon
from tagstress.text.corpus import Corpus, Tags
from tagstress.text.dictionary import english
from tagstress.text.neighbours import ROW_MASK, Neighbours
from tagstress.text.strings import Strings
from tagstress.training import brill
from tagstress.training.lexicon import learn_lexicon
from tagstress.training.treebank import Treebank
from tests.samples import SENTENCES

NAMES = ["brill", "hmm", "lexical", "vote", "robust"]


@pytest.fixture(scope="module")
def panel():
    return Catalog().panel(NAMES)


def tagged(panel, sentences):
    corpus = Corpus.of(sentences)
    return {name: tags.sentences(corpus.bounds) for name, tags in panel.tag(corpus).items()}


def test_all_tag_the_sample_well(panel, gold):
    for name, tags in panel.tag(gold.corpus).items():
        assert (tags.ids_in(gold.tags.names) != gold.tags.ids).mean() < 0.08, name


def test_a_sentence_is_tagged_alike_in_any_company(panel, gold):
    """Enough text to span the blocks that brill and robust work in."""
    text = CorpusDamage(Corpus.of(SENTENCES * 40), Uniform()).copy(0.08, randomness(0, 0.08)).corpus.sentences()
    together = tagged(panel, [[], *text, []])
    for at, sentence in enumerate(text):
        assert tagged(panel, [sentence]) == {name: [rows[at + 1]] for name, rows in together.items()}


@given(st.lists(st.lists(st.text(max_size=20), max_size=6), max_size=4))
def test_any_tokens_get_one_tag_each(panel, sentences):
    for rows in tagged(panel, sentences).values():
        assert list(map(len, rows)) == list(map(len, sentences))


def test_typography_makes_no_difference(panel):
    fancy = [["“", "I", "do", "n’t", "ﬁſh", "-LRB-", "cafe\u0301", "-rrb-", "”"]]
    assert tagged(panel, fancy) == tagged(panel, [['"', "I", "do", "n't", "fish", "(", "café", ")", '"']])


def test_brill_applies_rules_as_nltk_does(gold, monkeypatch):
    monkeypatch.setattr(brill, "_LEAST_GAIN", 1)
    copies = [CorpusDamage(gold.corpus, Uniform()).copy(0.1, randomness(seed, 0.1)).corpus for seed in range(4)]
    treebank = Treebank.of([(copy, gold.tags) for copy in copies[:3]])
    reference, lexicon = brill.learn_rules(treebank, english()), learn_lexicon(treebank, english())
    ours = Brill(Model({"tags": treebank.tags.names}, brill.compile_rules(reference, lexicon, treebank.tags.names)))
    unseen = Treebank.of([(copies[3], gold.tags)])
    words = [[word for word, _ in sentence] for sentence in brill.nltk_sentences(unseen, lexicon)]
    expected = [[tag for _, tag in reference.tag(sentence)] for sentence in words]
    assert expected != [[word[-1] for word in sentence] for sentence in words]
    assert ours.tag(unseen.corpus).sentences(unseen.corpus.bounds) == expected


def test_hmm_finds_the_likeliest_path():
    model = Model.load(SHIPPED, "hmm")
    arrays = model.arrays
    corpus = Corpus.of([sentence[at : at + 4] for sentence in SENTENCES for at in (0, 4)])
    entries = Lexicon(arrays).entries(corpus.forms)[corpus.ids]

    def score(candidates):
        states = [0, 0, *(each & 0xFFFF for each in candidates), 0]
        steps = [
            arrays["transitions"][arrays["contexts"][a, b], c]
            for a, b, c in zip(states, states[1:], states[2:], strict=False)
        ]
        return sum(map(float, [*steps, *(each >> 16 for each in candidates)]))

    best = []
    for start, end in itertools.pairwise(corpus.bounds):
        choices = arrays["candidates"][entries[start:end]].tolist()
        best += [arrays["state_tags"][each & 0xFFFF] for each in max(itertools.product(*choices), key=score)]
    assert (Hmm(model).tag(corpus).ids == best).mean() > 0.99  # the beam may lose a rare path


def test_confidence_forecasts_being_right(panel, gold):
    text = CorpusDamage(Corpus.of(SENTENCES * 20), Uniform()).copy(0.15, randomness(0, 0.15)).corpus
    tags, chances = panel.members["robust"].tag_with_confidence(text)
    right = tags.ids_in(gold.tags.names) == np.tile(gold.tags.ids, 20)
    for low, high in ((0, 0.6), (0.6, 0.9), (0.9, 1)):
        band = (chances > low) & (chances <= high)
        assert right[band].mean() == pytest.approx(chances[band].mean(), abs=0.08)


def test_universal_tags_depend_on_the_word_and_what_follows(panel):
    corpus = Corpus.of([["I", "have", "seen", "it"], ["I", "have", "a", "map", "if", "not", "here"]])
    penn = Tags.of([["PRP", "VBP", "VBN", "PRP"], ["PRP", "VBP", "DT", "NN", "IN", "RB", "RB"]])
    assert panel.catalog.universal.convert(corpus, penn, "universal").sentences(corpus.bounds) == [
        ["PRON", "AUX", "VERB", "PRON"],
        ["PRON", "VERB", "DET", "NOUN", "SCONJ", "PART", "ADV"],
    ]


@pytest.mark.parametrize("read", ["harbovr", "harbur", "harboour", "liarbour", "hqrbqur"])
def test_neighbours(read):
    nearest = Neighbours(Strings.of(["the", "harbour", "labour"])).nearest(Strings.of([read]), np.zeros(1, np.int32))
    assert nearest[0, 0] & ROW_MASK == 1


def test_the_models_stay_under_25_mb():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 25e6


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: np.savez(path.with_suffix(".npz"), a=np.array([print])), "pickle"),
        (lambda path: np.savez(path.with_suffix(".npz"), a=np.ones(3)), "not those that its card describes"),
        (lambda path: path.write_text('{"format_version": 2}'), "it has format 2"),
    ],
)
def test_a_spoiled_model_is_refused(tmp_path, spoil, message):
    Model({}, {"a": np.zeros(3)}).save(tmp_path, "model")
    spoil(tmp_path / "model.json")
    with pytest.raises(ModelError, match=message):
        Model.load(tmp_path, "model")
