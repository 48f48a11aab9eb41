"""What the service asks of a tagger."""

from typing import Any, Protocol

from tagstress.text.corpus import Corpus, Tags


class Tagger(Protocol):
    """A sentence gets the same tags whatever other sentences come with it."""

    card: dict[str, Any]

    def tag(self, corpus: Corpus) -> Tags: ...
