"""Fine-tunes a pretrained language model on the treebank, to tag plain text for `robust` to learn from."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoModelForTokenClassification, AutoTokenizer

from tagstress.text.corpus import Corpus, Tags
from tagstress.training.precision import mixed_precision
from tagstress.training.treebank import Treebank

_EPOCHS, _RATE, _BATCH_TOKENS = 2, 1.2e-4, 640
_LONGEST = 500  # pieces of a sentence


class Teacher:
    def __init__(self, model: str, treebank: Treebank, seed: int = 0) -> None:
        """`model` is a folder, or a name on huggingface.co."""
        torch.manual_seed(seed)
        self._names = treebank.tags.names
        self._splitter = AutoTokenizer.from_pretrained(model, add_prefix_space=True)
        self._network = AutoModelForTokenClassification.from_pretrained(
            model, num_labels=len(self._names), attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.0
        )
        self._fit(treebank, np.random.default_rng(seed))

    def tag(self, corpus: Corpus) -> Tags:
        self._network.eval()
        tags = np.zeros(len(corpus), np.int32)
        with torch.inference_mode(), mixed_precision():
            for inputs, tokens in tqdm(list(self._batches(corpus, 2048)), "teacher tags", disable=None):
                best = self._network(**inputs).logits.argmax(-1).numpy()
                tags[tokens[tokens >= 0]] = best[tokens >= 0]
        return Tags(self._names, tags)

    def _fit(self, treebank: Treebank, random: np.random.Generator) -> None:
        self._network.get_input_embeddings().requires_grad_(False)
        self._network.train()
        batches = list(self._batches(treebank.corpus, _BATCH_TOKENS))
        order = np.concatenate([random.permutation(len(batches)) for _ in range(_EPOCHS)])
        learned = [weights for weights in self._network.parameters() if weights.requires_grad]
        optimiser = torch.optim.AdamW(learned, _RATE, betas=(0.9, 0.98), fused=True)
        for step, batch in enumerate(tqdm(order, "teacher learns", disable=None)):
            optimiser.param_groups[0]["lr"] = _RATE * min((step + 1) / 50, 1 - step / len(order))
            inputs, tokens = batches[batch]
            labels = torch.from_numpy(np.where(tokens >= 0, treebank.tags.ids[tokens], -100)).long()
            with mixed_precision():
                self._network(**inputs, labels=labels).loss.backward()
            optimiser.step()
            optimiser.zero_grad()

    def _batches(self, corpus: Corpus, size: int) -> Iterator[tuple[dict[str, torch.Tensor], Any]]:
        """Sentences of like length, with the token that each piece begins, or -1."""
        sentences = Corpus(corpus.forms, corpus.ids, corpus.bounds).sentences()
        pieces = self._splitter(sentences, is_split_into_words=True, truncation=True, max_length=_LONGEST)
        rows = pieces["input_ids"]
        waiting = sorted(range(len(rows)), key=lambda sentence: len(rows[sentence]))
        while waiting:
            width = -(-len(rows[waiting[-1]]) // 4) * 4  # few distinct shapes keep torch's kernels cached
            batch = [waiting.pop() for _ in range(min(len(waiting), max(1, size // width)))]
            ids, tokens = (
                np.full((len(batch), width), self._splitter.pad_token_id),
                np.full((len(batch), width), -1),
            )
            for row, sentence in enumerate(batch):
                words = np.array([-1 if word is None else word for word in pieces.word_ids(sentence)])
                first = (np.diff(words, prepend=-1) != 0) & (words >= 0)
                ids[row, : len(words)] = rows[sentence]
                tokens[row, : len(words)] = np.where(first, words + corpus.bounds[sentence], -1)
            padded = torch.from_numpy(ids)
            yield {"input_ids": padded, "attention_mask": padded != self._splitter.pad_token_id}, tokens
