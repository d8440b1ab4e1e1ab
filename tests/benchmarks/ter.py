"""TER beside sacrebleu on every MLQE-PE pair: python -m tests.benchmarks.ter"""

import sys
from time import perf_counter, process_time

from sacrebleu.metrics import TER

from core.metrics.catalogue import Options, make_metric
from core.metrics.parallel import processes_for
from core.metrics.profiles import PROFILES
from core.progress import Progress
from core.text.languages import language
from tests.support.corpora import MLQE_PAIRS, mlqe_rows

TARGET = 30


def verdict(is_met):
    return "met" if is_met else "MISSED"


def on_one_core(profile, peer, pairs):
    """sacrebleu's counts, then Redraft's processor time and its own."""
    ours, theirs, our_s, their_s = [], [], 0.0, 0.0
    # Taking turns spreads any other load on the machine over both.
    for first in range(0, len(pairs), 1000):
        chunk = pairs[first : first + 1000]
        start = process_time()
        ours += [profile.edits(mt, pe).total for mt, pe in chunk]
        middle = process_time()
        theirs += [peer.sentence_score(mt, [pe]).num_edits for mt, pe in chunk]
        our_s, their_s = our_s + middle - start, their_s + process_time() - middle
    return ours, theirs, our_s, their_s


def as_a_corpus(profile, hypotheses, references):
    """As redraft score does it, by the wall clock, with the start of its processes. The best of three."""
    metric, times = make_metric("ter", Options(language("en"), profile)), []
    for _ in range(3):
        start = perf_counter()
        statistics = metric.statistics(hypotheses, references, Progress())
        times.append(perf_counter() - start)
    return statistics[:, 0].tolist(), min(times)


def differing(ours, theirs):
    return sum(one != other for one, other in zip(ours, theirs, strict=True))


def main():
    rows = [row for pair in MLQE_PAIRS for split in ("train", "dev") for row in mlqe_rows(f"{pair}.{split}")]
    pairs = [(row["mt"], row["pe"]) for row in rows]
    hypotheses, references = [mt for mt, _ in pairs], [[pe] for _, pe in pairs]
    failed = False
    for name, peer in (("tercom", TER()), ("tercom-n", TER(normalized=True))):
        ours, theirs, our_s, their_s = on_one_core(PROFILES[name], peer, pairs)
        spread, corpus_s = as_a_corpus(PROFILES[name], hypotheses, references)
        failed |= ours != theirs or spread != theirs or their_s / our_s < TARGET or corpus_s >= our_s
        print(
            f"{name}: {len(pairs):,} pairs, {differing(ours, theirs)} differ; Redraft {our_s:.2f} s, "
            f"sacrebleu {their_s:.1f} s: {their_s / our_s:.1f} times as fast; "
            f"target {TARGET}: {verdict(their_s / our_s >= TARGET)}\n"
            f"  as a corpus in {processes_for([*zip(hypotheses, references, strict=True)])} processes, "
            f"{differing(spread, theirs)} differ; {corpus_s:.2f} s: {their_s / corpus_s:.1f} times as fast; "
            f"target faster than one core: {verdict(corpus_s < our_s)}"
        )
    sys.exit(failed)


if __name__ == "__main__":
    main()
