"""The script behind docs/house-rules.md."""

import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs" / "house-rules.md").read_text(encoding="utf-8")


def check_charts(docs):
    """Each chart has a text alternative, and describes itself with the figures of the table below it."""
    page = (docs / "house-rules.md").read_text(encoding="utf-8")
    shown = re.findall(r"!\[.{40,}\]\((charts/.+)\)\n\n<!-- table .+ -->\n\n((?:\|.*\n)+)", page)
    assert len(shown) == page.count("![") == len(list(docs.glob("charts/*.svg"))) > 0
    for name, table in shown:
        described = ElementTree.parse(docs / name).findtext("{*}desc")
        for row in table.splitlines()[2:]:
            label, *cells = row.strip("| ").split(" | ")
            assert all(f"{label}, {cell.split()[0]}" in described for cell in cells)


def test_the_charts_show_the_figures_of_the_page():
    check_charts(ROOT / "docs")


@pytest.mark.slow
def test_the_script_redraws_the_charts_and_tables_and_keeps_the_prose(tmp_path):
    (tmp_path / "house-rules.md").write_text(PAGE, encoding="utf-8")
    subprocess.run([sys.executable, ROOT / "benchmarks" / "house_rules.py", "--quick", "--docs", tmp_path], check=True)
    check_charts(tmp_path)
    redrawn = (tmp_path / "house-rules.md").read_text(encoding="utf-8")
    assert redrawn != PAGE
    assert re.sub(r"\|.*", "", redrawn) == re.sub(r"\|.*", "", PAGE)
