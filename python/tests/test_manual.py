"""The manual's `python` blocks run, page by page, and print the `text` block that follows each."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))],
    ids=lambda page: page.name,
)
def test_a_page_shows_what_python_prints(page, examples, tmp_path, monkeypatch, capsys):
    shutil.copytree(examples, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    # The page's commands come first, for the files that they write.
    for line in re.findall(r"^\$ inducta (.* (?:-o|>) .*)", page.read_text("utf-8"), re.MULTILINE):
        subprocess.run(f"{shlex.quote(sys.executable)} -m inducta {line}", shell=True, check=True)
    names = {}
    for code, shown in BLOCK.findall(page.read_text("utf-8")):
        exec(code, names)
        printed = iter(capsys.readouterr().out.splitlines())
        for line in shown.splitlines():
            assert line == "..." or line in printed, line
