import json
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import boxcar
from boxcar.model.cargo import LOADS
from boxcar.model.rules import RULES_VERSION
from boxcar.model.track.families import FAMILIES
from boxcar.physics.engine import THIS_ENGINE
from boxcar.storage.saves_folder import shipped
from tests.support import commands
from tests.support.commands import ROOT

ONLY_DECLARED = """
import sys
sys.modules.update({{name: None for name, is_allowed in {allowed}.items() if not is_allowed}})
"""


def test_a_wheel_holds_everything_but_users_saves_and_works_from_another_folder():
    for folder in ("boxcar", "assets", "replays"):
        saves = ("runs", "saved", "tracks", "exports") if folder == "replays" else ()
        ignored = shutil.ignore_patterns("__pycache__", *saves)
        shutil.copytree(ROOT / folder, Path("source", folder), ignore=ignored)
    wanted = [path.relative_to("source") for path in Path("source").rglob("*") if path.is_file()]
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, "source")
    Path("source/replays/saved").mkdir()
    Path("source/replays/saved/mine.json").write_text("{}")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", "dist", "source"]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(Path("dist").iterdir())) as wheel:
        wheel.extractall("site")
        packed = [name.removeprefix("boxcar_") for name in wheel.namelist() if "-info" not in name]
    assert sorted(map(Path, packed)) == sorted(wanted)
    env = commands.environment(PYTHONPATH=str(Path("site").absolute()))
    commands.succeed("train", *commands.SHORT, "--generations", 1, env=env)
    commands.succeed("replay", "classic", "--export", "a.png", env=env)
    boards = json.loads(commands.succeed("champions", "--track", "ice", "--json", env=env))
    assert Path("site").absolute() in Path(boards["boards"][0]["champions"][0]["file"]).parents


def test_every_family_ships_a_really_trained_champion():
    assert set(shipped()) == {*FAMILIES, *LOADS, "all-terrain"}
    for name in shipped():
        car = boxcar.load(name)
        assert car.origin.command.startswith("boxcar train --seed")
        if car.track.is_endless:
            assert car.nudged.median_distance > 200
            continue
        assert car.outcome.finished
        assert (car.unseen or car.nudged).finish_rate >= 0.8


@pytest.mark.parametrize("name", shipped())
def test_shipped_champions_reproduce(name):
    car = boxcar.load(name)
    assert car.measured.engine.rules_version == RULES_VERSION
    if differences := car.measured.engine.differences(THIS_ENGINE):
        pytest.skip(f"exact results are promised only where they were measured: {differences}")
    assert boxcar.drive(car) == car.outcome


def test_training_ends_with_only_the_declared_dependencies_and_no_other_programs():
    Path("sitecustomize.py").write_text(ONLY_DECLARED.format(allowed=declared_modules()))
    env = commands.environment(PYTHONPATH=str(Path.cwd()), PATH="")
    commands.succeed("train", *commands.SHORT, "--generations", 2, "--workers", 2, env=env)


def declared_modules():
    """The top-level modules of the plain install's dependencies, and of theirs."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    waiting, needed = list(map(Requirement, project["dependencies"])), {"boxcar"}
    while waiting:
        wanted = waiting.pop()
        name = canonicalize_name(wanted.name)
        if name not in needed and (not wanted.marker or wanted.marker.evaluate({"extra": ""})):
            needed.add(name)
            waiting += map(Requirement, metadata.requires(name) or ())
    owners = metadata.packages_distributions()
    return {module: bool(needed & set(map(canonicalize_name, owners[module]))) for module in owners}
