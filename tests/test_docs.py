"""The manual's examples run, and its links lead somewhere."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import boxcar
from boxcar.runs.config_file import read_config
from boxcar.runs.requests import request_for
from tests.support.commands import ROOT, environment

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    texts = (page.read_text(encoding="utf-8") for page in PAGES)
    found = [code for text in texts for code in re.findall(rf"```{language}\n(.*?)```", text, re.S)]
    assert found
    return found


@pytest.mark.parametrize("code", examples("python"), ids=lambda code: code.split()[-1])
def test_python_examples_run_as_plain_scripts_without_pygame(code):
    code = code.replace("range(25)", "range(2)")  # the driver's full training is a benchmark
    check = "import sys\nassert 'pygame' not in sys.modules\n" * ("compare(" not in code)
    Path("example.py").write_text(code + check)
    result = subprocess.run([sys.executable, "example.py"], capture_output=True, env=environment())
    assert (result.returncode, result.stderr) == (0, b"")
    assert result.stdout


def test_the_config_and_track_examples():
    Path("run.toml").write_text(*examples("toml"))
    Path("track.csv").write_text(*examples("csv"))
    assert request_for(read_config(Path("run.toml"))).stage.settings.tournament_size == 4
    assert boxcar.track("track.csv").length == 60


def test_the_api_page_names_the_whole_api():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert all(name in page and getattr(boxcar, name) for name in boxcar.__all__)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        assert (page.parent / target).exists(), target
        if anchor:
            text = (page.parent / target).read_text(encoding="utf-8").lower()
            assert f"# {anchor.replace('-', ' ')}\n" in text, anchor


def test_the_notebook_runs_and_shows_pictures():
    notebook = nbformat.read(ROOT / "docs/lab.ipynb", 4)
    NotebookClient(notebook, timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    pages = [output["data"]["text/html"] for output in outputs]
    assert sum("data:image/gif" in page for page in pages) == 3
    assert sum("data:image/png" in page for page in pages) == 5
    assert all(
        len(output["data"]["text/plain"]) < 130
        for output in outputs
        if "<table" not in output["data"]["text/html"]
    )
