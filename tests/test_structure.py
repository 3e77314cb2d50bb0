"""Keeps the source easy to find one's way in."""

import ast
from collections import Counter

from tests.support.commands import ROOT

MODULES = {path: ast.parse(path.read_text("utf-8")) for path in (ROOT / "boxcar").rglob("*.py")}


def test_no_two_classes_share_a_name():
    nodes = (node for module in MODULES.values() for node in module.body)
    counts = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in counts.items() if count > 1] == []


def test_every_module_says_what_it_is_for():
    assert [path.name for path, module in MODULES.items() if not ast.get_docstring(module)] == []
