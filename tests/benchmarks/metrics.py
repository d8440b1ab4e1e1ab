"""All metrics beside sacrebleu's three, and METEOR beside Meteor 1.5: python -m tests.benchmarks.metrics"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np
from sacrebleu.metrics import BLEU, CHRF, TER
from sacrebleu.tokenizers.tokenizer_re import TokenizerRegexp

from core.metrics.catalogue import Options
from core.metrics.options import STAGES
from core.progress import Progress
from core.research.score.files import ScoreFiles
from core.research.score.scoring import score_files
from core.text.languages import language
from tests.support.corpora import mlqe_rows
from tests.support.metrics import PUBLISHED, against_meteor_15

SEGMENTS, TARGET = 10_000, 1.5


def speed(code, names):
    """Redraft's time includes reading the files and WordNet, and scores for each segment."""
    rows = [row for name in names for row in mlqe_rows(name)][:SEGMENTS]
    hypotheses, references = ([row[column] for row in rows] for column in ("mt", "pe"))
    with TemporaryDirectory() as folder:
        paths = Path(folder, "hyp.txt"), Path(folder, "ref.txt")
        for path, lines in zip(paths, (hypotheses, references), strict=True):
            path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        start = process_time()
        scores = score_files(ScoreFiles(paths[0], paths[1:]), ["all"], Options(language(code)), Progress())
        ours = process_time() - start
    TokenizerRegexp.__call__.cache_clear()
    start = process_time()
    peers = {"bleu": BLEU(force=True, trg_lang=code), "chrf": CHRF(), "ter": TER()}
    expected = {name: peer.corpus_score(hypotheses, [references]).score / 100 for name, peer in peers.items()}
    theirs = process_time() - start
    gap = max(abs(scores.document()[name]["score"] - expected[name]) for name in ("bleu", "chrf"))
    print(
        f"{code}: {len(rows):,} segments, {len(scores.metrics)} metrics in {ours:.1f} s of CPU; sacrebleu's "
        f"three {theirs:.1f} s: {ours / theirs:.2f} times (target: {TARGET}).",
        f"BLEU and chrF differ by {gap:.0e}",
    )
    return ours <= TARGET * theirs and gap < 1e-9


def agreement():
    for stages, published in enumerate(PUBLISHED, 1):
        total, ours, theirs = against_meteor_15(stages)
        gaps = np.abs(ours - theirs)
        print(
            f"METEOR {'+'.join(STAGES[:stages])}: {total:.4f} beside {published}; segments equal "
            f"{np.mean(gaps < 1e-6):.0%}, within 0.01 {np.mean(gaps < 0.01):.0%}, "
            f"mean gap {gaps.mean():.4f}, r {np.corrcoef(ours, theirs)[0, 1]:.4f}"
        )


if __name__ == "__main__":
    met = [speed("en", ("ro-en.train", "et-en.train")), speed("zh", ("en-zh.train", "en-zh.dev"))]
    agreement()
    sys.exit(not all(met))
