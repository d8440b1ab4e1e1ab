import subprocess
import sys

import pytest

from tests.faults.inside import environment


@pytest.mark.skipif(sys.platform != "linux", reason="it forks, and reads a child's processor clock")
def test_kills_leave_every_file_whole():
    command = [sys.executable, "-m", "tests.faults.kills", "--kills", "20"]
    done = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
