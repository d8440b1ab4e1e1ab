"""transformers on PyTorch, for tests.benchmarks.engines. It answers a line of JSON with another."""

import json
import sys

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, logging


def main(name, prompt, threads, beam, batch_tokens):
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    torch.set_num_threads(int(threads))
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModelForSeq2SeqLM.from_pretrained(name).eval()
    for line in sys.stdin:
        sources = [prompt + source for source in json.loads(line)]
        lengths = list(map(len, tokenizer(sources).input_ids))
        # Sorted and batched as Redraft's are, so that padding does not count against it.
        waiting, texts = sorted(range(len(sources)), key=lambda index: -lengths[index]), {}
        while waiting:
            longest = lengths[waiting[0]]
            size = max(1, int(batch_tokens) // longest)
            batch, waiting = waiting[:size], waiting[size:]
            encoded = tokenizer([sources[index] for index in batch], padding=True, return_tensors="pt")
            with torch.inference_mode():
                made = model.generate(
                    **encoded, num_beams=int(beam), early_stopping=True, max_new_tokens=2 * longest + 10
                )
            texts |= zip(batch, tokenizer.batch_decode(made, skip_special_tokens=True), strict=True)
        print(json.dumps([texts[index] for index in range(len(sources))]), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
