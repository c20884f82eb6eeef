"""The command that comes with the package."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

COMMAND = Path(sys.executable).with_name("gridsym")


def test_exit_statuses(tmp_path):
    (tmp_path / "a").write_text("ab")
    for text, status in [(b"ba", 0), (b"ac", 1), (b"", 2)]:
        done = subprocess.run(
            [COMMAND, "which", tmp_path / "a", "-"], input=text, capture_output=True, check=False
        )
        assert done.returncode == status


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
def test_ctrl_c_ends_a_wait_for_input():
    def listen():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipe = subprocess.PIPE
    with subprocess.Popen(
        [COMMAND, "solve"], stdin=pipe, stdout=pipe, bufsize=0, preexec_fn=listen
    ) as child:
        child.stdin.write(b"1\n@\n@\n")
        assert child.stdout.readline() == b"1\n"
        child.send_signal(signal.SIGINT)
        assert child.wait(10) == -signal.SIGINT
