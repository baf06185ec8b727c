import subprocess
import sys

from benchmarks.ports import free_port
from tennis_assets_tests.commands import watched


def test_a_default_run_opens_no_connection(demo_home):
    lines = demo_home.root.with_suffix(".sockets").read_text().splitlines()
    assert len(lines) >= 2, "both tours' processes were watched"
    assert set(lines) == {"watching"}


def test_the_watch_sees_a_connection(tmp_path):
    code = f"import socket; socket.socket().connect(('127.0.0.1', {free_port()}))"
    subprocess.run([sys.executable, "-c", code], env=watched(tmp_path / "log"), capture_output=True)
    assert "socket.connect" in (tmp_path / "log").read_text()
