import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import boxcar
from boxcar.model.terrain import FAMILIES
from boxcar.storage.library import shipped
from tests.support import commands
from tests.support.commands import ROOT


def test_a_wheel_holds_everything_but_users_saves_and_works_from_another_folder():
    for folder in ("boxcar", "assets", "replays"):
        ignored = shutil.ignore_patterns("__pycache__", "runs", "saved", "tracks", "exports")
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
    assert set(shipped()) == {*FAMILIES, "all-terrain"}
    for name in shipped():
        car = boxcar.load(name)
        assert car.origin.command.startswith("boxcar train --seed")
        assert car.outcome.finished
        assert (car.unseen or car.nudged).finish_rate >= 0.8
        # Exact results are promised only where they were measured.
        assert car.engine != boxcar.champion(car).engine or boxcar.drive(car) == car.outcome
