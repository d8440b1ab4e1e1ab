"""Quality estimation on public data: python -m tests.benchmarks.estimation [--basic] [NAME...]

The last row of each data set takes the engines and the encoder that are installed in REDRAFT_HOME. Their
first run takes many minutes, and later ones read the cache. --basic leaves them out.
"""

import os
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import numpy as np
from scipy.stats import pearsonr, spearmanr
from sklearn.metrics import matthews_corrcoef, roc_auc_score

from core.estimation.trained.model_file import save_estimator
from core.estimation.trained.signal_cache import SignalCache
from core.estimation.trained.signallers import available_signallers, open_signallers
from core.estimation.trained.training import TrainingOptions
from core.files.home import home_folder
from core.progress import Progress
from core.research.estimators.data import estimate_choices, read_examples
from tests.support.corpora import MLQE_PAIRS, corpus
from tests.support.toy_language import train

TARGETS = {  # without a download, and with an engine or encoder
    "en-de": ("Pearson .34, MCC .27", "Pearson .50, MCC .38"),
    "ro-en": ("Pearson .78, MCC .51", "Pearson .84, MCC .55"),
    "wmt12": ("Spearman .50, MAE .73", "Spearman .58, MAE .69"),
}
SEGMENTS_A_DOCUMENT = 20
SEGMENTS_TIMED = 100


def read(files, pair, label, columns=()):
    choices = estimate_choices(*pair.split("-"), columns=columns)
    return [read_examples([corpus(f"data/{file}.tsv")], choices, label, Progress()) for file in files]


def splits(name):
    if name == "wmt12":
        return read(["wmt12-qe/train", "wmt12-qe/test"], "en-es", "effort")
    if name == "seconds":  # a skewed label; the last fifth of the segments is held out
        columns = ["source=S", "time_ms=time", "item=row"]
        (both,) = read(["iwslt2019-pe/all"], "en-es", "seconds_per_word", columns)
        items = list(dict.fromkeys(row.item for row in both.rows))
        later = set(items[len(items) * 4 // 5 :])
        return [
            replace(both, rows=[row for row in both.rows if (row.item in later) == side]) for side in (0, 1)
        ]
    return read([f"mlqe-pe/{name}.train", f"mlqe-pe/{name}.dev"], name, "hter", ["confidence=model_score"])


def word_mcc(estimator, rows, signallers):
    spans = [[word.span for word in row.words] for row in rows]
    risks = np.concatenate(estimator.word_risks([row.case for row in rows], spans, signallers))
    return matthews_corrcoef(
        [word.is_bad for row in rows for word in row.words], risks >= estimator.word_threshold
    )


def document_coverage(estimator, cases, predictions, labels):
    """Runs of neighbouring rows stand in for documents, which these tables do not name."""
    inside = []
    for start in range(0, len(cases) - SEGMENTS_A_DOCUMENT + 1, SEGMENTS_A_DOCUMENT):
        run = slice(start, start + SEGMENTS_A_DOCUMENT)
        _, low, high = estimator.document(cases[run], predictions[run])
        inside.append(low <= labels[run] @ estimator.document_weights(cases[run]) <= high)
    return np.mean(inside)


def accuracy(estimator, rows, signallers):
    cases, labels = [row.case for row in rows], np.array([row.label for row in rows])
    predictions = estimator.predict(cases, signallers)
    values, low, high = np.array([one.label for one in predictions]).T
    figures = {
        "Pearson": pearsonr(values, labels).statistic,
        "Spearman": spearmanr(values, labels).statistic,
        "MAE": np.abs(values - labels).mean(),
        "the training mean's MAE": np.abs(estimator.label_mean - labels).mean(),
        "AUC": roc_auc_score(estimator.scale.needs_work(labels), [one.risk for one in predictions]),
        "inside 80%": np.mean((low <= labels) & (labels <= high)),
        "documents inside": document_coverage(estimator, cases, predictions, labels),
    }
    if all(row.words is not None for row in rows):
        figures["word MCC"] = word_mcc(estimator, rows, signallers)
    return ", ".join(f"{name} {value:.3f}" for name, value in figures.items())


def timed(estimator, cases, home):
    """One at a time, with an empty cache: the clock's seconds for each, and all processes' seconds in all."""
    before, times = sum(os.times()[:4]), []
    with TemporaryDirectory() as folder:
        for entry in home.iterdir() if estimator.needs else ():
            if entry != SignalCache(home).path.parent:
                (Path(folder) / entry.name).symlink_to(entry)
        with open_signallers(Path(folder), estimator.languages, estimator.needs) as signallers:
            for case in cases:
                start = perf_counter()
                estimator.predict([case], signallers)
                times.append(perf_counter() - start)
    return np.array(times), sum(os.times()[:4]) - before


def speed(estimator, cases, home):
    """Without the first segment, which loads the models."""
    (_, loading), (times, work) = timed(estimator, cases[:1], home), timed(estimator, cases, home)
    median, slow = 1000 * np.percentile(times[1:], [50, 95])
    mean = 1000 * (work - loading) / (len(cases) - 1)
    return f"a segment takes {mean:.0f} ms of it; by the clock p50 {median:.0f} ms, p95 {slow:.0f} ms"


def measure(title, training, held_out, use_confidence, names):
    home = home_folder()
    with open_signallers(home, training.languages, names) as signallers:
        start = process_time()
        estimator = train(training, TrainingOptions(use_confidence=use_confidence), signallers)
        seconds = process_time() - start
        print(f"  {title}: {accuracy(estimator, held_out.rows, signallers)}")
    with TemporaryDirectory() as folder:
        save_estimator(path := Path(folder) / "model", estimator)
        size = path.stat().st_size / 1e6
    cases = [row.case for row in held_out.rows[: SEGMENTS_TIMED + 1]]
    print(
        f"    {size:.0f} MB, in {seconds:.0f} s of processor time; {speed(estimator, cases, home)}",
        flush=True,
    )


def main(arguments):
    for name in [one for one in arguments if one != "--basic"] or [*MLQE_PAIRS, "wmt12", "seconds"]:
        training, held_out = splits(name)
        print(f"{name}: {len(training.rows):,} rows to train on, {len(held_out.rows):,} held out")
        basic, full = (f" (target: {one})" for one in TARGETS[name]) if name in TARGETS else ("", "")
        measure(f"No download{basic}", training, held_out, False, [])
        if name not in TARGETS or "--basic" in arguments:
            continue
        own = ["its engine's confidence"] * (training.rows[0].case.confidence is not None)
        if own:
            measure(f"With {own[0]}", training, held_out, True, [])
        if names := available_signallers(home_folder(), training.languages):
            measure(f"With {', '.join(own + names)}{full}", training, held_out, True, names)
        else:
            print(f"  No engine or encoder is installed in {home_folder()}.")


if __name__ == "__main__":
    main(sys.argv[1:])
