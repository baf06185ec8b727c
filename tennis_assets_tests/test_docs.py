import re
from pathlib import Path

import pytest
import typer

from tennis_assets.cli.main import app
from tennis_assets.defs.dictionary import data_dictionary

ROOT = Path(__file__).parents[1]


def test_the_data_dictionary_follows_the_schemas():
    assert (ROOT / "docs" / "data-dictionary.md").read_text().strip() == data_dictionary()


def test_every_command_and_option_is_in_the_reference():
    reference = (ROOT / "docs" / "cli.md").read_text()
    for name, command in typer.main.get_command(app).commands.items():
        [row] = re.findall(rf"^\| `{name}\b.*", reference, re.MULTILINE)
        options = {option.opts[0] for option in command.params if option.opts[0].startswith("--")}
        assert options - {"--home"} <= set(re.findall(r"--[\w-]+", row)), name


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
