"""Commands in processes forked from one that has imported the libraries, which saves ten seconds each."""

import multiprocessing
import os
import signal
import sys
import tempfile
from pathlib import Path

CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(["tennis_assets_tests.preload"])


def _child(arguments, log, environment, prepare):
    from tennis_assets.cli.main import main

    os.setsid()
    # A test run in a shell's background inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    stream = os.open(log, os.O_WRONLY | os.O_APPEND)
    os.dup2(stream, 1)
    os.dup2(stream, 2)
    for name in ("DAGSTER_HOME", "MLFLOW_TRACKING_URI"):
        os.environ.pop(name, None)
    os.environ.update(environment)
    sys.argv = ["tennis-assets", *arguments]
    if prepare:
        prepare()
    main()


class Forked:
    """`prepare` runs first in the new process. It must be a module-level function, or a partial of one."""

    def __init__(self, *arguments, environment=None, prepare=None):
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        given = [*map(str, arguments)], self._log.name, environment or {}, prepare
        self.process = CONTEXT.Process(target=_child, args=given)
        self.process.start()

    @property
    def output(self):
        return Path(self._log.name).read_text()

    def wait(self):
        self.process.join(600)
        if self.process.is_alive():
            self.process.kill()
        return self.process.exitcode


def forked(*arguments, expect=0, **options):
    """What the command printed. It never shows a traceback."""
    started = Forked(*arguments, **options)
    assert started.wait() == expect, started.output
    assert "Traceback" not in started.output, started.output
    return started.output
