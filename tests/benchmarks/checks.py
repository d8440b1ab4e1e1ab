"""How often the checks speak up on finished post-edits, beside the MT that those were made from.

The checks were tuned on the even rows of iwslt2019-pe, so only the odd ones are counted.
"""

import csv
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from core.checks.checker import CHECKS, Checker
from core.checks.spelling import Dictionaries
from core.memory.recognition import TermIndex
from core.text.languages import language_pair
from core.text.tagged import escape
from tests.support.corpora import corpus


def held_out_rows():
    with corpus("data/iwslt2019-pe/all.tsv").open(encoding="utf-8", newline="") as file:
        return [
            row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if int(row["row"]) % 2
        ]


def main():
    pair, rows = language_pair("en", "es"), held_out_rows()
    with TemporaryDirectory() as home:
        speller = Dictionaries(Path(home)).speller(pair.target)
    if speller is None:
        sys.exit("This needs a Spanish Hunspell dictionary, such as Debian's hunspell-es.")
    checker, flagged = Checker(TermIndex([], pair), speller), {"PE": Counter(), "MT": Counter()}
    for row in rows:
        for column, counts in flagged.items():
            findings = checker.check(escape(row["S"]), escape(row[column]))
            names = {finding.check for finding in findings}
            counts.update(
                [*names, *["any"] * bool(names), *["any but spelling"] * bool(names - {"spelling"})]
            )
            if "--list" in sys.argv and column == "PE":
                for finding in findings:
                    print(finding.check, finding.message, row["S"], row["PE"], sep="\t")
    print(f"Of {len(rows):,} segments, those with a finding: post-edits, raw MT")
    for name in (
        *(name for name in CHECKS if name not in ("terms", "inconsistent")),
        "any but spelling",
        "any",
    ):
        print(
            f"{name:17}",
            *(f"{counts[name]:5} {counts[name] / len(rows):6.1%}" for counts in flagged.values()),
        )


if __name__ == "__main__":
    main()
