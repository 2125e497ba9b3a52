"""A BERT of random weights, in its makers' files, and a gold whose errors only the words around them give away."""

import json
import random

import numpy
from safetensors.numpy import save_file

from support.samples import write

WIDTH, HEADS, LAYERS = 64, 4, 2
LETTERS = "abcdefghijklmnopqrstuvwxyz"
WORDS = ["[UNK]", "[CLS]", "[SEP]", "doctor", "visited", "near", "smiled", "today", "we", ".", *LETTERS]
PIECES = [*WORDS, *(f"##{each}" for each in LETTERS)]


def weights():
    generator, found = numpy.random.default_rng(0), {}

    def add(name, rows, columns=None, scale=0.05):
        if columns:
            found[f"{name}.weight"] = generator.normal(0, scale, (rows, columns))
        else:
            found[f"{name}.weight"] = generator.normal(1, scale, rows)
        if "_embeddings" not in name:
            found[f"{name}.bias"] = generator.normal(0, scale, rows)

    for name, rows, scale in (("word", len(PIECES), 1), ("position", 128, 0.1), ("token_type", 2, 0.1)):
        add(f"embeddings.{name}_embeddings", rows, WIDTH, scale)
    add("embeddings.LayerNorm", WIDTH)
    for at in (f"encoder.layer.{number}" for number in range(LAYERS)):
        for name in ("self.query", "self.key", "self.value", "output.dense"):
            add(f"{at}.attention.{name}", WIDTH, WIDTH, 0.1)
        add(f"{at}.intermediate.dense", 2 * WIDTH, WIDTH)
        add(f"{at}.output.dense", WIDTH, 2 * WIDTH)
        add(f"{at}.attention.output.LayerNorm", WIDTH)
        add(f"{at}.output.LayerNorm", WIDTH)
    return {name: values.astype(numpy.float32) for name, values in found.items()}


def tiny_model(folder):
    config = {"model_type": "bert", "num_hidden_layers": LAYERS, "num_attention_heads": HEADS}
    write(folder / "config.json", json.dumps(config))
    vocabulary = {piece: number for number, piece in enumerate(PIECES)}
    model = {
        "type": "WordPiece",
        "unk_token": "[UNK]",
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 100,
    }
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "sep": ["[SEP]", 2], "cls": ["[CLS]", 1]},
        "model": model | {"vocab": vocabulary},
    }
    write(folder / "tokenizer.json", json.dumps(tokenizer))
    save_file(weights(), folder / "model.safetensors")
    return folder


def gold_with_errors(path, sentences=150, unlabelled=0):
    """No name comes twice. Also gives the names whose labels are wrong: one lacks its label, and one has another."""
    generator, blocks, wrong = random.Random(0), [], []
    for number in range(sentences + unlabelled):
        person, place = ("".join(generator.sample(LETTERS, 6)).title() for _ in range(2))
        tags = ["O" if number == 40 else "B-PER", "B-PER" if number == 90 else "B-LOC"] if number < sentences else "OO"
        wrong += [person] * (number == 40) + [place] * (number == 90)
        blocks.append(f"doctor O\n{person} {tags[0]}\nsmiled O\nnear O\n{place} {tags[1]}\ntoday O\n. O\n")
    return write(path, "\n".join(blocks)), wrong


def gold_with_habits(path):
    """Two strings are mostly labelled in one way, and five times each in another."""
    rows = [("Oslo", "LOC")] * 30 + [("Acme", "ORG")] * 20 + [("Oslo", "ORG"), ("Acme", "PER")] * 5
    return write(path, "".join(f"in{n} O\n{word} B-{kind}\n\n" for n, (word, kind) in enumerate(rows)))
