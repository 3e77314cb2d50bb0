"""Keeps the source easy to find one's way in."""

import ast

from tests.support.commands import ROOT

MODULES = {path: ast.parse(path.read_text("utf-8")) for path in (ROOT / "boxcar").rglob("*.py")}


def test_every_module_says_what_it_is_for():
    assert [path.name for path, module in MODULES.items() if not ast.get_docstring(module)] == []


def test_training_and_physics_know_of_no_expedition():
    below = [path for path in MODULES if path.parent.name in ("training", "physics", "parallel")]
    assert len(below) > 30
    assert [path.name for path in below if "expedition" in path.read_text("utf-8").lower()] == []


def test_only_the_commands_the_scenes_and_a_clusters_check_are_imported_by_name():
    """`lint-imports` cannot see such an import. None of these reaches upwards."""
    by_name = {path.name for path in MODULES if "import_module(" in path.read_text("utf-8")}
    assert by_name == {"main.py", "routes.py", "cluster.py"}
