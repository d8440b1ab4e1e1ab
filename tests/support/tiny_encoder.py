"""A tiny encoder with seeded weights, laid out as on Hugging Face."""

import io
from functools import cache

import numpy as np
from safetensors.numpy import save_file
from sentencepiece import SentencePieceTrainer

from tests.support.tiny_marian import HEADS, LAYERS, LETTERS, WIDTH, written

TOKENS = len(LETTERS) + 5  # with <s>, <pad>, </s>, <unk> and <mask>


@cache
def pieces():
    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=(letter * count for count, letter in enumerate(LETTERS[1:], 1)),
        model_writer=model,
        model_type="char",
        vocab_size=len(LETTERS) + 3,
        minloglevel=2,
    )
    return model.getvalue()


def hub_encoder(folder, kind="bert", *, seed=4, positions=130):
    random, tensors = np.random.RandomState(seed), {}

    def draw(*shape):
        return random.normal(0, 0.2, shape).astype(np.float32)

    for name, rows in ("word", TOKENS), ("position", positions), ("token_type", 2):
        tensors[f"embeddings.{name}_embeddings.weight"] = draw(rows, WIDTH)
    square = ("self.query", "self.key", "self.value", "output.dense")
    layer = {f"attention.{name}": (WIDTH, WIDTH) for name in square}
    layer |= {"intermediate.dense": (2 * WIDTH, WIDTH), "output.dense": (WIDTH, 2 * WIDTH)}
    layer |= {"attention.output.LayerNorm": (WIDTH,), "output.LayerNorm": (WIDTH,)}
    shapes = {f"encoder.layer.{n}.{name}": shape for n in range(LAYERS) for name, shape in layer.items()}
    for name, shape in (shapes | {"embeddings.LayerNorm": (WIDTH,)}).items():
        tensors |= {f"{name}.weight": draw(*shape) + (len(shape) == 1), f"{name}.bias": draw(shape[0])}
    config = {
        "model_type": kind,
        "hidden_size": WIDTH,
        "intermediate_size": 2 * WIDTH,
        "num_hidden_layers": LAYERS,
        "num_attention_heads": HEADS,
        "max_position_embeddings": positions,
        "vocab_size": TOKENS,
        "pad_token_id": 1,
    }
    folder = written(folder, {"config.json": config, "sentencepiece.bpe.model": pieces()})
    save_file(tensors, folder / "model.safetensors", {"format": "pt"})
    return folder
