"""Great Expectations' Data Docs, a page per partition, in a frame that needs no network."""

import re
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from filelock import FileLock

from tennis_assets.store.files import write_file

# The library's own frame loads scripts and styles from the web. Its sections need neither.
_FRAME = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title><style>
body {{ font: 15px/1.45 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }}
h5, h6 {{ font-size: 1.05rem; margin: 1.3rem 0 .3rem }} table {{ border-collapse: collapse; width: 100% }}
td, th {{ border-top: 1px solid #ddd; padding: .3rem .6rem; text-align: left; vertical-align: top }}
.badge {{ background: #eee; border-radius: .3rem; padding: 0 .3rem }} .text-danger {{ color: #b00020 }}
i.text-success::before {{ content: "holds"; color: #1a7f37 }} i.text-danger::before {{ content: "broken" }}
i.text-warning::before {{ content: "warning"; color: #9a6700 }} i {{ font-style: normal; font-weight: 600 }}
.collapse, [id$=-parent] {{ display: none }}
</style></head><body><h1>{title}</h1>
{body}</body></html>
"""
_SECTIONS = "{% for section in sections %}{% set section_loop = loop %}{% include 'section.j2' %}{% endfor %}"


def write_page(page: Path, result: Any, *, simulated: bool) -> None:
    """Write a suite's result to `page`, which lies in a folder for its table, and list it in `index.html`."""
    for each in result.results:
        # The library writes offending values into the page as they are.
        if values := each.result.get("partial_unexpected_list"):
            each.result["partial_unexpected_list"] = [escape(str(value)) for value in values]
    renderer, template = _tools()
    result.meta["batch_kwargs"] = {"data_asset_name": page.parent.name}
    # Its links lead to pages that are not built.
    body = re.sub(r"</?a\b[^>]*>", "", template.render(renderer.render(result).to_json_dict()))
    # Like rules share a column of their breaches, which is expected to be null.
    body = body.replace("% null", "% hold")
    title = f"{page.parent.name}, {_label(page)}" + " (simulated data)" * simulated
    back = '<p><a href="../index.html">All partitions</a></p>'
    write_file(page, _FRAME.format(title=escape(title), body=back + body))
    _write_index(page.parents[1])


def remove_page(page: Path) -> None:
    if page.exists():
        page.unlink()
        _write_index(page.parents[1])


@cache
def _tools() -> tuple[Any, Any]:
    from great_expectations.render.renderer import ValidationResultsPageRenderer
    from great_expectations.render.view import DefaultJinjaPageView

    return ValidationResultsPageRenderer(), DefaultJinjaPageView().env.from_string(_SECTIONS)


def _label(page: Path) -> str:
    return page.stem.upper().replace("_", " ")


def _write_index(folder: Path) -> None:
    # Each tour is built by its own process.
    with FileLock(folder / ".lock"):
        parts = []
        for table in sorted(path for path in folder.iterdir() if path.is_dir()):
            links = (
                f'<a href="{escape(table.name)}/{escape(page.name)}">{escape(_label(page))}</a>'
                for page in sorted(table.glob("*.html"))
            )
            parts.append(f"<h2>{escape(table.name)}</h2><p>{', '.join(links)}</p>")
        write_file(folder / "index.html", _FRAME.format(title="Data Docs", body="\n".join(parts)))
