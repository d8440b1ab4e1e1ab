"""Rules of the layout that no linter holds."""

import pkgutil
import re
from collections import Counter

from app.template import sources
from tests import benchmarks
from tests.support.troubles import run_python


def found(pattern, *folders):
    return [
        (name, one) for name, text in sources(*folders) for one in re.findall(pattern, text, re.MULTILINE)
    ]


def test_the_core_imports_itself_relatively_so_that_it_also_runs_as_part_of_a_package():
    assert found(r"^ *(?:from|import) core\b", "core") == []


def test_a_class_name_means_one_thing():
    names = Counter(name for _, name in found(r"^class ([A-Z]\w*)", "app", "core", "ui"))
    assert [name for name, count in names.items() if count > 1] == []


def test_no_test_imports_another():
    assert found(r"^ *from tests\S*\.test_\w+", "tests") == []


def test_every_benchmark_finds_what_it_imports():
    names = [f"tests.benchmarks.{one.name}" for one in pkgutil.iter_modules(benchmarks.__path__)]
    names.remove("tests.benchmarks.engines_torch")  # it runs in another Python, which has PyTorch
    done = run_python(f"import {', '.join(names)}")
    assert done.returncode == 0, done.stderr
