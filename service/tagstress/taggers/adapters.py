"""Plug-ins for NLTK and spaCy. Neither downloads anything: the operator installs the model."""

from pathlib import Path

from tagstress.taggers.plugins import Plugin


def nltk_perceptron(folder: str | None) -> Plugin:
    """NLTK's pretrained `averaged_perceptron_tagger_eng`, or the weights saved in a folder."""
    import nltk

    if folder:
        folder = str(Path(folder).resolve())
        nltk.data.path.append(folder)
    tagger = nltk.PerceptronTagger(loc=folder)
    return Plugin(
        lambda sentences: [[tag for _, tag in tagger.tag(tokens)] for tokens in sentences],
        "NLTK's averaged perceptron.",
        sorted(tagger.classes),
        nltk.__version__,
        "not stated" if folder else "Penn Treebank, Wall Street Journal",
        "not stated" if folder else "MIT",
    )


def spacy_pipeline(name: str | None) -> Plugin:
    """The tagger of an installed or saved pipeline; by default `en_core_web_sm`."""
    import spacy
    from spacy.tokens import Doc

    pipeline = spacy.load(
        name or "en_core_web_sm", exclude=["parser", "senter", "ner", "lemmatizer", "attribute_ruler"]
    )
    meta = pipeline.meta

    def tag(sentences: list[list[str]]) -> list[list[str]]:
        documents = pipeline.pipe((Doc(pipeline.vocab, tokens) for tokens in sentences), batch_size=64)
        return [[token.tag_ for token in document] for document in documents]

    return Plugin(
        tag,
        f"spaCy's {meta['lang']}_{meta['name']}.",
        pipeline.pipe_labels["tagger"],
        meta["version"],
        "; ".join(source["name"] for source in meta.get("sources", [])) or "not stated",
        meta.get("license") or "not stated",
    )
