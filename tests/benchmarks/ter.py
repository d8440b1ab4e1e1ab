"""TER beside sacrebleu on every MLQE-PE pair: python -m tests.benchmarks.ter"""

import sys
from time import process_time

from sacrebleu.metrics import TER

from core.metrics.profiles import PROFILES
from tests.corpora import MLQE_PAIRS, mlqe_rows


def main():
    rows = [row for pair in MLQE_PAIRS for split in ("train", "dev") for row in mlqe_rows(f"{pair}.{split}")]
    pairs = [(row["mt"], row["pe"]) for row in rows]
    failed = False
    for name, peer in (("tercom", TER()), ("tercom-n", TER(normalized=True))):
        profile, ours, theirs, our_s, their_s = PROFILES[name], [], [], 0.0, 0.0
        # Taking turns spreads any other load on the machine over both.
        for first in range(0, len(pairs), 1000):
            chunk = pairs[first : first + 1000]
            start = process_time()
            ours += [profile.edits(mt, pe).total for mt, pe in chunk]
            middle = process_time()
            theirs += [peer.sentence_score(mt, [pe]).num_edits for mt, pe in chunk]
            our_s, their_s = our_s + middle - start, their_s + process_time() - middle
        different = sum(one != other for one, other in zip(ours, theirs, strict=True))
        failed |= different > 0
        print(
            f"{name}: {len(pairs):,} pairs, {different} differ; Redraft {our_s:.2f} s, "
            f"sacrebleu {their_s:.1f} s: {their_s / our_s:.1f} times as fast"
        )
    sys.exit(failed)


if __name__ == "__main__":
    main()
