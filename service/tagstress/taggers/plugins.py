"""Other people's taggers, which the operator installs and switches on.

An entry point in the group `tagstress.taggers` names a function. It is called once, with the operator's
argument or None, and returns a `Plugin`.
"""

from collections.abc import Callable, Sequence
from importlib.metadata import entry_points
from typing import Any, NamedTuple

from tagstress.errors import ModelError
from tagstress.text.corpus import Corpus, Tags
from tagstress.text.tagsets import standard_spelling, tagset_of

GROUP = "tagstress.taggers"


class Plugin(NamedTuple):
    """`tag` gives a list of tags for each list of tokens. No sentence or token that it gets is empty."""

    tag: Callable[[list[list[str]]], Sequence[Sequence[str]]]
    description: str
    tags: Sequence[str]  # all that it can give
    version: str
    trained_on: str = "not stated"
    licence: str = "not stated"


class Plugged:
    def __init__(self, plugin: Plugin) -> None:
        self._tag = plugin.tag
        self.card: dict[str, Any] = {
            "kind": "plugin",
            "description": plugin.description,
            "tags": list(plugin.tags),
            "tagset": tagset_of(standard_spelling(Tags.of([plugin.tags])), stray_share=0.1),
            "digest": plugin.version,
            "training_data": [{"name": plugin.trained_on, "credit": "", "licence": plugin.licence}],
            "licence": plugin.licence,
        }

    def tag(self, corpus: Corpus) -> Tags:
        sentences = [[token or " " for token in tokens] for tokens in corpus.sentences() if tokens]
        tags = self._tag(sentences)
        if list(map(len, tags)) != list(map(len, sentences)):
            raise ModelError(f"The plug-in ({self.card['description']}) did not give one tag for each token.")
        return Tags.of(tags)


def load_plugin(setting: str) -> tuple[str, Plugged]:
    """`setting` is `NAME` or `NAME=ARGUMENT`."""
    name, _, argument = setting.partition("=")
    installed = entry_points(group=GROUP)
    if name not in installed.names:
        raise ModelError(f"There is no plug-in {name!r}. Installed: {', '.join(sorted(installed.names))}.")
    try:
        return name, Plugged(installed[name].load()(argument or None))
    except (ImportError, LookupError, OSError) as error:
        raise ModelError(f"Cannot start the plug-in {name!r}: {error}") from error
