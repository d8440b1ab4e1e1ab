"""t5-small beside bare CTranslate2 and PyTorch: python -m tests.benchmarks.engines [PART…]

The parts are batch (with memory), completion, keystrokes and tags. All use MLQE-PE's en-de dev rows.
REDRAFT_TORCH_PYTHON names a Python that has torch, transformers and sentencepiece.
"""

import json
import os
import random
import re
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import ctranslate2
import numpy as np
from sacrebleu import corpus_chrf
from sentencepiece import SentencePieceProcessor

from core.engines.catalogue import MODEL, SOURCE_PIECES, Catalogue
from core.engines.installing import install
from core.engines.neural import BATCH_TOKENS, BEAM
from core.engines.process import EngineProcess
from core.progress import Progress
from core.text.languages import language_pair
from core.text.tagged import escape, plain
from tests.benchmarks.engines_keystrokes import keystrokes
from tests.benchmarks.engines_tags import tags
from tests.support.corpora import mlqe_rows
from tests.support.engines import T5

ROUNDS, SEGMENTS_A_ROUND, PREFIXES = 3, 64, 80
PARTS = ("batch", "completion", "keystrokes", "tags")


def main():
    parts = sys.argv[1:] or PARTS
    if not set(parts) <= set(PARTS):
        sys.exit(f"The parts are {', '.join(PARTS)}.")
    rows, pair = sentence_pairs("dev"), language_pair("en", "de")
    with TemporaryDirectory() as home:
        catalogue = Catalogue(Path(home))
        engine = install(catalogue, T5, pair, "t5", Progress())
        with closing(EngineProcess(catalogue.folder("t5"), engine, pair)) as process:
            bare = Bare(catalogue.folder("t5"), engine.prompt, process.threads)
            print(f"engines: {T5}, {process.threads} threads, CTranslate2 {ctranslate2.__version__}")
            if "batch" in parts:
                batch(process, bare, rows)
                memory(process, rows)
            if "completion" in parts:
                completion(process, bare, rows)
            if "keystrokes" in parts:
                keystrokes(process, rows)
            if "tags" in parts:
                tags(process, rows, sentence_pairs("train"))


def sentence_pairs(split):
    """Sources and post-edits, in a seeded order."""
    rows = [(detokenised(row["src"]), detokenised(row["pe"])) for row in mlqe_rows(f"en-de.{split}")]
    return random.Random(1).sample(rows, len(rows))


def detokenised(text):
    text = re.sub(r'" (.*?) "', r'"\1"', text)
    return re.sub(r" (?=[.,;:!?)\]%]|'s\b)|(?<=[(\[„]) ", "", text)


class Bare:
    """The same model, called as CTranslate2's guide does."""

    def __init__(self, folder, prompt, threads):
        self._pieces, self._prompt = SentencePieceProcessor(str(folder / SOURCE_PIECES)), prompt
        self._model = ctranslate2.Translator(str(folder / MODEL), compute_type="int8", intra_threads=threads)

    def translate(self, sources):
        results = self._model.translate_batch(
            list(map(self._tokens, sources)), beam_size=BEAM, max_batch_size=BATCH_TOKENS, batch_type="tokens"
        )
        return [self._pieces.decode_pieces(one.hypotheses[0]) for one in results]

    def complete(self, source, prefix):
        forced = self._pieces.encode(prefix, out_type=str)
        (result,) = self._model.translate_batch([self._tokens(source)], [forced], beam_size=1)
        return self._pieces.decode_pieces(result.hypotheses[0])

    def _tokens(self, source):
        return [*self._pieces.encode(self._prompt + source, out_type=str), "</s>"]


def batch(process, bare, rows):
    rows = rows[: ROUNDS * SEGMENTS_A_ROUND]
    contenders = {
        "Redraft": lambda sources: [plain(one.text) for one in process.translate(list(map(escape, sources)))],
        "bare CTranslate2": bare.translate,
    }
    seconds, texts = defaultdict(float), defaultdict(list)
    with ExitStack() as stack:
        if python := os.environ.get("REDRAFT_TORCH_PYTHON"):
            contenders["PyTorch"] = stack.enter_context(closing(Torch(python, process))).translate
        for translate in contenders.values():
            translate(["This warms it up."])
        for number in range(ROUNDS):
            sources = [source for source, _ in rows[number::ROUNDS]]
            for name in list(contenders)[:: -1 if number % 2 else 1]:
                start = perf_counter()
                texts[name] += contenders[name](sources)
                seconds[name] += perf_counter() - start
    references = [edited for number in range(ROUNDS) for _, edited in rows[number::ROUNDS]]
    words = sum(len(source.split()) for source, _ in rows)
    chrf = {name: corpus_chrf(own, [references]).score for name, own in texts.items()}
    print(f"batch: {len(rows)} segments, {SEGMENTS_A_ROUND} at a time, beam {BEAM}; chrF against post-edits")
    for name in contenders:
        print(f"  {name}: {words / seconds[name]:.0f} words a second, chrF {chrf[name]:.1f}")
    print(
        f"  {seconds['bare CTranslate2'] / seconds['Redraft']:.2f} of bare CTranslate2 (target: 0.9 or more)"
    )
    if python:
        print(f"  {seconds['PyTorch'] / seconds['Redraft']:.2f} times PyTorch (target: 3 or more)")
        print(f"  chrF {chrf['Redraft'] - chrf['PyTorch']:+.1f} from PyTorch's (target: within 1)")
    else:
        print("  PyTorch is skipped, because REDRAFT_TORCH_PYTHON is not set")


class Torch:
    def __init__(self, python, process):
        script = Path(__file__).with_name("engines_torch.py")
        arguments = python, "-P", script, T5, process.engine.prompt, process.threads, BEAM, BATCH_TOKENS
        self._child = subprocess.Popen(
            list(map(str, arguments)), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def translate(self, sources):
        print(json.dumps(sources), file=self._child.stdin, flush=True)
        return json.loads(self._child.stdout.readline() or sys.exit("PyTorch stopped."))

    def close(self):
        self._child.communicate()


def memory(process, rows):
    """Long tagged segments add the largest attention tables to what the batches needed."""
    process.translate([f"<1>{source}</1> {source.rstrip('.')} and {other}" for source, other in _twos(rows)])
    status = Path(f"/proc/{process.pid}/status")
    if status.exists():
        peak = int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1024
        print(f"memory: the engine's process peaked at {peak:.0f} MiB (target: 700 or less)")
    else:
        print("memory: skipped, because it is read from Linux's /proc")


def _twos(rows):
    return [(escape(rows[number][0]), escape(rows[number + 1][0])) for number in range(0, 24, 2)]


def completion(process, bare, rows):
    chance, seconds = random.Random(1), defaultdict(lambda: ([], []))
    process.complete("This warms it up.", "Das ")
    for number, (source, edited) in enumerate(rows[:PREFIXES]):
        word = chance.choice(list(re.finditer(r"\w{3,}", edited)))
        inside = edited[: chance.randrange(word.start() + 1, word.end())]
        tagged = re.sub(r"\w+(?=\W*$)", r"<1>\g<0></1>", escape(source))
        for kind, markup, prefix in (
            ("at a word's end", escape(source), edited[: word.end()]),
            ("inside a word", escape(source), inside),
            ("inside a word, with tags", tagged, inside),
        ):
            calls = (0, process.complete, markup, escape(prefix)), (1, bare.complete, source, prefix)
            for side, complete, *arguments in calls[:: -1 if number % 2 else 1]:
                start = perf_counter()
                complete(*arguments)
                seconds[kind][side].append(perf_counter() - start)
    print(f"completion: {PREFIXES} prefixes of post-edits, greedy; p50 / p95 (target: 1.3 times or less)")
    for kind, both in seconds.items():
        ours, theirs = (np.percentile(own, [50, 95]) * 1000 for own in both)
        print(
            f"  {kind}: Redraft {ours[0]:.0f} / {ours[1]:.0f} ms, bare {theirs[0]:.0f} / {theirs[1]:.0f} ms, "
            f"p95 {ours[1] / theirs[1]:.2f} times"
        )


if __name__ == "__main__":
    main()
