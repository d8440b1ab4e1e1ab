import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's resource limits")

# The harness must itself notice each kind of fault.
FAULTY_READERS = """
import os
from pathlib import Path
from core.errors import RedraftError
from tests.fuzzing import trials

def use(path):
    exec(path.read_text())

trials.SECONDS = 0.01
codes = [b"while True: pass", b"bytearray(2 * 10**9)", b"os._exit(3)", b"[][0]"]
codes += [b"raise RedraftError('No.')", b""]
for outcome in trials.outcomes(use, Path("file"), codes):
    print((outcome.fault or outcome.refusal or "read").split()[0])
"""


def python(*arguments):
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "OMP_NUM_THREADS": "1"}
    return subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, text=True)


def test_every_reader_reads_or_refuses_within_its_caps():
    done = python("-m", "tests.fuzzing", "--short", "--mutants", "40")
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_hang_a_glutton_a_death_and_a_crash_are_all_faults():
    done = python("-c", FAULTY_READERS)
    assert done.stdout.split() == ["took", "MemoryError", "died", "IndexError", "No.", "read"], done.stderr
