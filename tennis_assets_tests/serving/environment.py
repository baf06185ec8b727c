"""A virtual environment with just what pip would install for some requirements, made without a network."""

import sysconfig
import venv
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement


def _needed(lines):
    found, waiting = {}, [Requirement(line) for line in lines]
    while waiting:
        requirement = waiting.pop()
        installed = distribution(requirement.name)
        assert requirement.specifier.contains(installed.version, prereleases=True), requirement
        for extra in ("", *requirement.extras):
            if (installed.name, extra) not in found:
                found[installed.name, extra] = installed
                others = map(Requirement, installed.requires or [])
                waiting += [r for r in others if not r.marker or r.marker.evaluate({"extra": extra})]
    return found.values()


def environment_with(requirements, folder):
    """Links the installed copies of these packages and their dependencies. Returns the `bin` folder."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    for installed in _needed(requirements):
        for name in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
            if not (packages / name).exists():
                (packages / name).symlink_to(installed.locate_file(name))
        for entry in installed.entry_points.select(group="console_scripts"):
            script = folder / "bin" / entry.name
            script.write_text(
                f"#!{folder}/bin/python\nimport {entry.module} as module\nmodule.{entry.attr}()\n"
            )
            script.chmod(0o755)
    return folder / "bin"
