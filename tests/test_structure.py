"""Keeps the source easy to find one's way in."""

import ast

from tests.support.commands import ROOT

MODULES = {path: ast.parse(path.read_text("utf-8")) for path in (ROOT / "boxcar").rglob("*.py")}


def test_every_module_says_what_it_is_for():
    assert [path.name for path, module in MODULES.items() if not ast.get_docstring(module)] == []
