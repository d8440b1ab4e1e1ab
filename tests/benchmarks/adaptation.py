"""How well and how fast forecasts adapt: python -m tests.benchmarks.adaptation [hter|time|product|speed]"""

import sys
from contextlib import chdir
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from time import thread_time

import numpy as np

from core.estimation.cases import Case, Example, Examples
from core.estimation.personal.advice import total_seconds
from core.estimation.personal.effort import EffortModel
from core.estimation.personal.lessons import Beginning, Field, Outcome
from core.estimation.personal.model import PersonalModel
from core.estimation.personal.prior import shipped_prior
from core.estimation.personal.track_record import TrackRecord
from core.statistics.prediction import Confusion, coverage, mae, outcomes
from core.text.languages import language_pair
from tests.benchmarks.adaptation_prior import fit_edits, fit_times, taught, timed_editors
from tests.support.corpora import MLQE_PAIRS, mlqe_rows
from tests.support.forecasts import Forecasting
from tests.support.projects import make_project
from tests.support.toy_language import train

ORDERINGS, CONFIRMED = 50, 20
SEEN_FOR_TOTALS = 0, 5, 20, 100, 300


def beginnings(rows, confident):
    return [
        Beginning("mt", row["src"], row["mt"], confidence=float(row["model_score"]) if confident else None)
        for row in rows
    ]


def after_confirming(prior, rows, starts):
    """MAE on the other rows: unadapted, adapted, the running mean and median; and the coverage."""
    actual, chance, found = np.array([float(row["hter"]) for row in rows]), np.random.default_rng(1), []
    unadapted = PersonalModel(prior).effort.hter(np.array([one.row for one in starts]))[:, 0]
    for _ in range(ORDERINGS):
        first, rest = np.split(chance.permutation(len(rows)), [CONFIRMED])
        model = PersonalModel(prior)
        for key in first:
            model.learn(key, starts[key], Outcome(rows[key]["pe"], actual[key], None))
        value, low, high = model.effort.hter(np.array([model.row(starts[key]) for key in rest])).T
        guesses = unadapted[rest], value, actual[first].mean(), np.median(actual[first])
        found.append([*(mae(guess, actual[rest]) for guess in guesses), coverage(low, high, actual[rest])])
    return "MAE {:.3f} unadapted, {:.3f} adapted, {:.3f} mean, {:.3f} median; coverage {:.0%}".format(
        *np.mean(found, axis=0)
    )


def words(prior, rows):
    """MCC of the doubtful words: by the prior alone, and while learning."""
    blank, model, found = PersonalModel(prior), PersonalModel(prior), []
    for key, (row, start) in enumerate(zip(rows, beginnings(rows, False), strict=True)):
        found.append([blank.doubtful(start), model.doubtful(start), start.changed_words(row["pe"])])
        model.learn(key, start, Outcome(row["pe"], float(row["hter"]), None))
    unadapted, adapted, changed = np.hstack(found)
    before, after = (Confusion(*outcomes(said, changed).sum(axis=0)).mcc for said in (unadapted, adapted))
    return f"word MCC {before:.2f} unadapted, {after:.2f} while learning"


def measure_hter():
    for pair in MLQE_PAIRS:
        prior, rows = fit_edits([one for one in MLQE_PAIRS if one != pair]), mlqe_rows(f"{pair}.dev")
        print(f"{pair}, left out of the prior: {words(prior, rows)}")
        for confident in False, True:
            print(f"  confidence {confident}: {after_confirming(prior, rows, beginnings(rows, confident))}")
    examples = [
        Example(
            Case(row["src"], row["mt"], float(row["model_score"])), row["src"], float(row["hter"]), row["pe"]
        )
        for row in mlqe_rows("ro-en.train")
    ]
    estimator, rows = (
        train(Examples("ro-en", language_pair("ro", "en"), "hter", examples)),
        mlqe_rows("ro-en.dev"),
    )
    for confident in False, True:
        starts = beginnings(rows, confident)
        print(
            f"ro-en, shipped prior, confidence {confident}: {after_confirming(shipped_prior(), rows, starts)}"
        )
        cases = [Case(one.source, one.text, one.confidence) for one in starts]
        for start, prediction in zip(starts, estimator.predict(cases), strict=True):
            start.row[Field.TRAINED] = prediction.label.value
        print(f"  with a model of ro-en train: {after_confirming(shipped_prior(), rows, starts)}")


@cache
def halves():
    """Each editor's work, in two halves that share no document."""
    editors = timed_editors()
    documents = sorted({one.document for work in editors.values() for one in work})
    return {
        name: [[one for one in work if documents.index(one.document) % 2 == half] for half in (0, 1)]
        for name, work in editors.items()
    }


def replay_times(name, half):
    """The prior has seen neither this editor nor these documents."""
    others = [both for other, both in halves().items() if other != name]
    prior = fit_times(shipped_prior(), [taught(both[1 - half]).lessons for both in others])
    work = halves()[name][half]
    own = taught(work).lessons
    # The pooled model has seen every editor, this one too, on the other documents.
    of_all = fit_times(shipped_prior(), [taught(both[1 - half]).lessons for both in halves().values()])
    pooled = PersonalModel(of_all).effort.seconds(own)[:, 0]
    everyone = np.stack([taught(both[half]).lessons for both in halves().values()], axis=1)
    model, found, totals = PersonalModel(prior), [], []
    for key, (start, outcome, _) in enumerate(work):
        if key in SEEN_FOR_TOTALS:
            left = total_seconds(model.effort, np.array([model.row(one.beginning) for one in work[key:]]))
            totals.append([*left, own[key:, Field.SECONDS].sum()])
        if key:
            row, pool = model.row(start)[None], everyone[:key].reshape(-1, own.shape[1])
            shared = EffortModel(prior, pool[-2000:], len(pool)).seconds(own[[key]])[0, 0]
            by_speed = own[:key, Field.SECONDS].sum() / own[:key, Field.WORDS].sum() * own[key, Field.WORDS]
            found.append([*model.effort.seconds(row)[0], pooled[key], shared, by_speed, outcome.seconds])
        model.learn(key, start, outcome)
    return np.array(found), totals


def measure_time():
    def summary(found):
        value, low, high, pooled, shared, by_speed, actual = found.T
        errors = "{:.1f} personal, {:.1f} pooled, {:.1f} learning from all, {:.1f} by mean speed".format(
            *(mae(guess, actual) for guess in (value, pooled, shared, by_speed))
        )
        return f"MAE in seconds {errors}; coverage {coverage(low, high, actual):.1%}"

    replays = {name: [replay_times(name, half) for half in (0, 1)] for name in halves()}
    for name, both in replays.items():
        print(name, summary(np.vstack([found for found, _ in both])))
    every = [one for both in replays.values() for one in both]
    print("all", summary(np.vstack([found for found, _ in every])))
    for seen, totals in zip(SEEN_FOR_TOTALS, np.stack([totals for _, totals in every], axis=1), strict=True):
        value, low, high, actual = totals.T
        print(
            f"time left after {seen}: off by {np.abs(value / actual - 1).mean():.0%}, interval x "
            f"{(high / value).mean():.2f}, covered {coverage(low, high, actual):.0%} of {len(actual)}"
        )


def measure_product():
    """Through a project and its log. The unadapted forecasts are those of the new project's first outlook."""
    rows = mlqe_rows("ro-en.dev")[:400]
    jobs = {"ro-en": (("ro", "en"), [(row["src"], row["mt"], row["pe"], 0) for row in rows])}
    for name, work in timed_editors().items():
        done = [(start.source, start.text, end.post_edit, end.seconds) for start, end, _ in work[:400]]
        jobs[name] = ("en", "es"), done
    for name, (pair, done) in jobs.items():
        with Forecasting(make_project([one[:2] for one in done], pair=pair, name=name)) as sitting:
            first = sitting.outlook().forecasts
            sitting.replay(one[2:] for one in done)
            trials, is_trusted = sitting.forecaster.trials, sitting.outlook().is_trusted
        frozen = [one._replace(forecast=first[one.segment_id]) for one in trials]
        for measure in "hter", "seconds":
            if (record := TrackRecord.of(trials, measure)).size:
                pairs = [(getattr(one.forecast, measure)[0], getattr(one, measure)) for one in frozen[1:]]
                unadapted = np.mean([abs(guess - actual) for guess, actual in pairs if actual is not None])
                print(
                    f"{name} {measure}: MAE {unadapted:.3f} unadapted, {record.errors.mean():.3f} shown, "
                    f"{record.mean_errors.mean():.3f} running mean; coverage {record.coverage:.0%}; "
                    f"trusted {is_trusted}"
                )


def measure_speed(size=100_000):
    def milliseconds(action, *arguments):
        started = thread_time()
        action(*arguments)
        return (thread_time() - started) * 1000

    rows = mlqe_rows("ro-en.train")
    many = [(f"{n} {rows[n % len(rows)]['src']}", f"{n} {rows[n % len(rows)]['mt']}") for n in range(size)]
    with Forecasting(make_project(many, pair=("ro", "en"), name="large"), home=Path("home")) as sitting:
        print(f"first outlook of {size:,} segments: {milliseconds(sitting.outlook):,.0f} ms")
        sitting.replay((f"{n} {row['pe']}", 20) for n, row in enumerate(rows[:300]))
        forecaster, progress, times = sitting.forecaster, sitting.progress, []
        for number in range(301, 321):
            sitting.show(number)
            sitting.post_edit(rows[number]["pe"], 20)
            learning = milliseconds(forecaster.catch_up, progress)
            sitting.enter(number + 1)
            forecast = milliseconds(forecaster.forecast, sitting.session.segment, [], progress)
            doubtful = milliseconds(forecaster.doubtful, sitting.session.segment, progress)
            glance = milliseconds(forecaster.glance, range(number, number + 30), False, progress)
            times.append([learning, forecast, doubtful, glance])
        print(
            "ms: learning {:.1f}, forecast {:.1f}, words {:.1f}, rows on view and time left {:.0f}".format(
                *np.median(times, 0)
            )
        )


if __name__ == "__main__":
    parts = {"hter": measure_hter, "time": measure_time, "product": measure_product, "speed": measure_speed}
    with TemporaryDirectory() as folder, chdir(folder):
        for part in sys.argv[1:] or parts:
            parts[part]()
