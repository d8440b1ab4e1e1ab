import os
import shutil
import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from math import exp, isnan
from pathlib import Path

import ctranslate2
import pytest
from sacrebleu import sentence_chrf

from core.engines.catalogue import Catalogue
from core.engines.encoder_store import EncoderStore
from core.engines.installing import install
from core.engines.interface import Likeness, TokenScore, WordMatch
from core.engines.process import EncoderProcess
from core.errors import RedraftError
from core.estimation.cases import Case
from core.estimation.trained import signal_cache
from core.estimation.trained.signal_cache import SignalCache
from core.estimation.trained.signal_indicators import forced_signals, matching_signals
from core.estimation.trained.signallers import available_signallers, open_signallers
from core.estimation.words import word_spans
from core.progress import Progress
from core.text.languages import language_pair
from tests.support import tiny_encoder, tiny_marian

EN_DE, EN_ES = language_pair("en", "de"), language_pair("en", "es")
CAT = Case("a cat", "ein tier")
ODD = [Case("", ""), Case("a", " "), Case("", "a"), Case("<1>a\\", "e\u0301 \u200b \ud800 😀\n<2/>")]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    home = tmp_path_factory.mktemp("signallers")
    install(Catalogue(home), str(tiny_marian.hub_marian(home / "marian")), EN_DE, "tiny", Progress())
    EncoderStore(home).install(str(tiny_encoder.hub_encoder(home / "bert")), Progress())
    return home


@pytest.fixture
def home(installed):
    return shutil.copytree(installed, Path("home").absolute())


def ask(signaller, *cases):
    return signaller.signals(cases, [word_spans(case.mt) for case in cases], Progress())


def signals(home, name, *cases, languages=EN_DE):
    with open_signallers(home, languages, [name]) as (signaller,):
        return ask(signaller, *cases)


def test_forced_decoding_gives_each_word_its_pieces_log_probabilities(home):
    long = Case("a cat " * 600, "ein tier " * 600)
    one, two, longer, *odd = signals(
        home, "engine:tiny", CAT, Case("a cat\na cat", "ein tier\nein tier"), long, *ODD
    )
    bare = ctranslate2.Translator(str(home / "engines/tiny/model"), compute_type="int8", intra_threads=1)
    pieces = bare.score_batch([[*"▁a▁cat", "</s>"]], [[*"▁ein▁tier"]])[0].log_probs
    words = [sum(pieces[:4]), sum(pieces[4:9])]
    assert one.words["word_log_probability"] == pytest.approx(words, abs=0.2)
    assert one.segment["mean_log_probability"] == pytest.approx(sum(pieces) / 10, abs=0.05)
    assert one.segment["end_log_probability"] == pytest.approx(pieces[-1], abs=0.1)
    assert two.words["word_log_probability"] == pytest.approx(words * 2, abs=0.2)
    assert sum(value < 0 for value in longer.words["word_log_probability"]) == 1200
    assert [len(one.words["word_probability"]) for one in odd] == [len(word_spans(one.mt)) for one in ODD]
    assert isnan(odd[0].segment["unlikely_words"])


def test_the_summaries_of_forced_decoding():
    scores = [TokenScore((0, 2), -1), TokenScore((2, 4), -3), TokenScore((5, 6), -2), TokenScore((8, 8), -2)]
    found = forced_signals(scores, [(0, 4), (5, 6), (7, 8)])
    assert found.words["word_log_probability"][:2] == [-4, -2]
    assert all(isnan(values[2]) for values in found.words.values())
    assert found.segment == pytest.approx(
        {
            "mean_log_probability": -2,
            "least_log_probability": -3,
            "log_probability_spread": 0.5**0.5,
            "end_log_probability": -2,
            "mean_word_probability": (exp(-4) + exp(-2)) / 2,
            "unlikely_words": 0.5,
        }
    )


def test_the_summaries_of_matches():
    source, mt = (
        [WordMatch(0.9, 1), WordMatch(0.7, 0)],
        [WordMatch(0.7, 1), WordMatch(0.9, 0), WordMatch(0.2, 0)],
    )
    found = matching_signals(Likeness(0.75, source, mt))
    assert found.segment == pytest.approx(
        {
            "similarity": 0.75,
            "precision": 0.6,
            "recall": 0.8,
            "worst_mt_match": 0.2,
            "worst_source_match": 0.7,
            "mutual_matches": 1,
            "mean_jump": 4 / 3,
            "mean_displacement": 17 / 36,
        }
    )
    assert found.words == {
        "word_match": [0.7, 0.9, 0.2],
        "word_shortfall": pytest.approx([0, 0, 0.7]),
        "word_jump": [1, 2, 1],
        "word_displacement": pytest.approx([3 / 4 - 1 / 6, 1 / 2 - 1 / 4, 5 / 6 - 1 / 4]),
    }


def test_the_encoder_finds_a_copy_alike_and_measures_nothing_without_words(home):
    copy, other, *odd = signals(home, "encoder", Case("the cat sat", "the cat sat"), CAT, *ODD)
    assert list(copy.segment.values()) == pytest.approx([1] * 6 + [0, 0], abs=1e-3)
    assert other.segment["precision"] < 0.999
    assert all(isnan(value) for one in odd[:3] for value in one.segment.values())


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_a_hung_encoder_is_a_plain_error_and_a_dead_one_starts_again(home, monkeypatch):
    with open_signallers(home, EN_DE, ["encoder"]) as (encoder,):
        ask(encoder, CAT)
        os.kill(encoder._process.pid, signal.SIGSTOP)
        with monkeypatch.context() as patch:
            patch.setattr("core.engines.process.PATIENCE_SECONDS", 0.1)
            patch.setattr("core.engines.process._SECONDS_A_CHARACTER", 0)
            with pytest.raises(RedraftError, match=r"^The encoder failed: it gave no answer"):
                ask(encoder, Case("the cat", "ein tier"))
        (copy,) = ask(encoder, Case("the cat sat", "the cat sat"))
    assert copy.segment["precision"] == pytest.approx(1, abs=1e-3)


def test_an_engine_that_cannot_score_is_compared_with(apertium):
    case, own = Case("The house is old.", "La casa es azul."), "La casa es vieja."
    (found,) = signals(apertium.root.parent, "engine:rules", case, languages=EN_ES)
    assert found.segment["chrf"] == pytest.approx(sentence_chrf(case.mt, [own]).score / 100)
    assert found.words["word_shared"] == [1, 1, 1, 0, 1]
    assert found.words["pair_shared"] == [1, 1, 1, 0, 0]


def test_the_cache_answers_again_and_holds_no_text(home, monkeypatch):
    secret = Case("confidential", "vertraulich sehr")
    first = signals(home, "encoder", secret, CAT)
    monkeypatch.setattr(EncoderProcess, "compare", lambda *_: 1 / 0)
    assert signals(home, "encoder", CAT, secret._replace(confidence=-1), CAT) == [*first[::-1], first[1]]
    assert not any(word in SignalCache(home).path.read_bytes() for word in (b"confid", b"vertrau"))
    with open_signallers(home, EN_DE, ["encoder"]) as (encoder,), pytest.raises(ZeroDivisionError):
        encoder.signals([CAT], [[(0, 2), (2, 8)]], Progress())


def test_another_encoders_numbers_never_pass_for_this_ones(home):
    before = signals(home, "encoder", CAT)
    with open_signallers(home, EN_DE, ["encoder"]) as (opened,):
        EncoderStore(home).remove()
        with pytest.raises(RedraftError, match="redraft estimate encoder add"):
            ask(opened, Case("a", "b"))
        EncoderStore(home).install(str(tiny_encoder.hub_encoder("bert", seed=5)), Progress())
        with pytest.raises(RedraftError, match="replaced while in use"):
            ask(opened, Case("a", "b"))
    assert signals(home, "encoder", CAT) != before


def test_only_what_is_installed_for_the_pair_is_available(home):
    assert available_signallers(home, EN_DE) == ["engine:tiny", "encoder"]
    assert available_signallers(home, EN_ES) == ["encoder"]
    assert available_signallers(Path("empty"), EN_DE) == []


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("engine:opus", "No engine “opus”.*en → es.*redraft engine add"),
        ("engine:tiny", "is for en → de, not for en → es"),
        ("tiny", "“engine:NAME”"),
    ],
)
def test_a_missing_engine_is_named(home, name, message):
    with pytest.raises(RedraftError, match=message):
        signals(home, name, CAT, languages=EN_ES)


def test_a_full_cache_drops_the_oldest(monkeypatch):
    monkeypatch.setattr(signal_cache, "MOST_BYTES", 100_000)
    cache, keys = SignalCache(Path()), [b"%d" % number for number in range(600)]
    for start in range(0, 600, 30):
        cache.write(dict.fromkeys(keys[start : start + 30], bytes(1000)))
    kept = list(cache.read(keys))
    assert len(kept) > 50
    assert kept == keys[-len(kept) :]
    assert cache.path.stat().st_size < 150_000


def test_writers_share_the_cache():
    keys = [b"%d" % number for number in range(12)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda key: SignalCache(Path()).write({key: key}), keys))
    assert SignalCache(Path()).read(keys) == {key: key for key in keys}


def test_a_damaged_locked_or_unwritable_cache_only_misses(monkeypatch):
    monkeypatch.setattr(signal_cache, "_PATIENCE_SECONDS", 0)
    cache = SignalCache(Path())
    tiny_marian.written(cache.path.parent, {cache.path.name: "not a database" * 99})
    assert cache.read([b"key"]) == {}
    cache.write({b"key": b"1"})
    with closing(sqlite3.connect(cache.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        cache.write({b"key": b"2"})
        assert cache.read([b"key"]) == {}
    assert cache.read([b"key"]) == {b"key": b"1"}
    Path("file").touch()
    SignalCache(Path("file")).write({b"key": b"1"})
    assert SignalCache(Path("file")).read([b"key"]) == {}
