"""What the service is timed against, in process on one core."""

import os
from functools import cache

os.environ["RAYON_NUM_THREADS"] = "1"

import fastnltk
import nltk
import numpy as np
from dinglehopper import character_error_rate
from dinglehopper.ocr_files import extract
from nltk.tag.brill import fntbl37
from textnoisr.noise import CharNoiseAugmenter

from tagstress.formats.gold import read_gold
from tests.samples import PAPER_RATES

tag = fastnltk.pos_tag_sents


def tag_text(text):
    sentences = nltk.PunktSentenceTokenizer().tokenize(text)
    return tag([nltk.NLTKWordTokenizer().tokenize(sentence) for sentence in sentences])


def substitute(text):
    return CharNoiseAugmenter(0.05, actions=["substitute"]).add_noise(text)


def corrupt(text):
    return CharNoiseAugmenter(0.05).add_noise(text)


def alto_cer(text_file, alto_file):
    return character_error_rate(extract(str(text_file), plain_encoding="utf-8"), extract(str(alto_file)))


@cache
def nltk_taggers(data):
    """Brill's rules are learned on a fifth of the treebank, which saves minutes and changes no timing."""
    gold = read_gold((data.folder / "gold/ewt/en_ewt-ud-train.conllu").read_bytes())
    rows = zip(gold.corpus.sentences(), gold.tags.sentences(gold.corpus.bounds), strict=True)
    sentences = [list(zip(*each, strict=True)) for each in rows]
    affix = nltk.AffixTagger(sentences, backoff=nltk.DefaultTagger("NN"))
    lexical, start = (nltk.UnigramTagger(part, backoff=affix) for part in (sentences, sentences[1::5]))
    rules = nltk.BrillTaggerTrainer(start, fntbl37()[::2]).train(sentences[::5], max_rules=300).rules()
    trigram = nltk.TnT(unk=affix, Trained=True)
    trigram.train(sentences)
    return nltk.BrillTagger(lexical, rules), trigram, lexical


def sweep(taggers, gold):
    """Damage, tag three ways, vote, and fit. It works out no intervals."""
    errors = []
    for rate in PAPER_RATES:
        noise, wrong = CharNoiseAugmenter(rate, actions=["substitute"]), np.zeros(4)
        for sentence in gold:
            tokens = [noise.add_noise(token) for token in sentence["tokens"]] if rate else sentence["tokens"]
            brill, second, third = ([tag for _, tag in tagger.tag(tokens)] for tagger in taggers)
            voted = [b if b == c else a for a, b, c in zip(brill, second, third, strict=True)]
            wrong += [sum(map(str.__ne__, tags, sentence["tags"])) for tags in (brill, second, third, voted)]
        errors.append(wrong)
    return np.polyfit(PAPER_RATES, errors, 1)
