"""Feeds damaged input to every parser: python -m tests.benchmarks.fuzz [SECONDS FOR EACH]"""

import base64
import json
import random
import sys
import tempfile
import time
import traceback
import warnings
import zlib
from contextlib import chdir, suppress
from pathlib import Path

import boxcar
from boxcar.errors import BoxCarError
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.runs.config_file import read_config
from boxcar.runs.requests import request_for
from boxcar.storage.champion_file import save_champion
from boxcar.storage.checksums import sealed
from boxcar.storage.lookup import find_car, find_track
from boxcar.storage.share_code import encode_car
from boxcar.storage.track_csv import format_track_csv
from boxcar.storage.track_file import TrackDocument
from tests.support.cars import FLAT, boxcar2d_codes, driven_buggy
from tests.support.commands import ROOT
from tests.support.machines import ONE_OF_EACH

SAMPLES = ROOT / "tests/samples/1"
ODDITIES = (
    None,
    True,
    -1,
    0,
    2**70,
    1e308,
    float("nan"),
    "",
    "\0",
    "\ud800",
    "9" * 5000,
    [],
    {},
    [[]],
)
SCRAPS = (
    *'0-.,;:"[]{}=\n\t e\r',
    "nan",
    "inf",
    "1e999",
    "9" * 400,
    "\ufeff",
    "٣",
    "²",
    "\\u0000",
    "true",
    "~",
)
CONFIG = """seed = 1
track = ["ice:a,length=30"]
from = "ice"
gravity = "mars"
[ga]
elites = 1
bias = 0.5
"""
PARTS_CONFIGS = ['parts = "float, wing"', 'parts = ["balloon", "propeller"]']
ZONED_TRACK = """{"points": [[0, 0], [9, -2], [30, 0]], "zones": [
{"kind": "water", "from": 2, "to": 25, "level": -0.5},
{"kind": "wind", "from": 0, "to": 10, "speed": -5},
{"kind": "wind", "from": 10, "to": 30, "speed": 8}]}"""


def scramble(text, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(SCRAPS) + text[at + rng.choice((0, 1, 1, 9)) :]
    return text


def swap_a_value(text, rng):
    data = parent = json.loads(text)
    while True:
        key = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if not (isinstance(parent[key], dict | list) and parent[key] and rng.random() < 0.8):
            parent[key] = rng.choice(ODDITIES)
            return json.dumps(data)
        parent = parent[key]


def swap_and_seal(text, rng):
    return json.dumps(sealed(json.loads(swap_a_value(text, rng))))


def forge(code, rng):
    """With a fresh checksum, to reach what lies behind it."""
    body = bytearray(base64.b64decode(code[8:] + "==", b"+-")[:-4])
    at = rng.randrange(len(body))
    body[at : at + rng.randint(0, 2)] = rng.randbytes(rng.randint(0, 2))
    return code[:8] + base64.b64encode(body + zlib.crc32(body).to_bytes(4), b"+-").decode()


def targets():
    car, gauntlet = driven_buggy(time_limit=1), generate(Recipe("gauntlet", length=60))
    save_champion(car, Path("car.json"))
    champion, codes = (
        Path("car.json").read_text(),
        [encode_car(car), encode_car(driven_buggy(track=FLAT, time_limit=1))],
    )
    champions = [champion, (SAMPLES / "champion.json").read_text()]
    codes += [(SAMPLES / name).read_text().strip() for name in ("code.txt", "track-code.txt")]
    tracks = [TrackDocument.of(gauntlet).model_dump_json(), '[[0, 0], {"x": 9, "y": 1}]']
    tables = [format_track_csv(gauntlet), "Title\nx;y\n0;0\n1,5;2\n9;3\n", "0 0\n9 1\n"]

    Path("zoned.json").write_text(ZONED_TRACK)
    machine = boxcar.champion(ONE_OF_EACH, "zoned.json", time_limit=1)
    save_champion(machine, Path("machine.json"))
    machines = [Path("machine.json").read_text()]

    def mutants(*ways):
        return [(sample, way) for samples, *kinds in ways for sample in samples for way in kinds]

    return {
        "codes": (find_car, mutants((codes, scramble, forge), (boxcar2d_codes(), scramble))),
        "champions": (find_car, mutants((champions, scramble, swap_a_value, swap_and_seal))),
        "tracks": (find_track, mutants((tracks, scramble, swap_a_value), (tables, scramble))),
        "zones": (find_track, mutants(([ZONED_TRACK], scramble, swap_a_value))),
        "machines": (
            find_car,
            mutants((machines, swap_a_value, swap_and_seal), ([encode_car(machine)], forge)),
        ),
        "config": (
            lambda path: request_for(read_config(path)),
            mutants(([CONFIG, *PARTS_CONFIGS], scramble)),
        ),
    }


def fuzz(name, is_done):
    """Tries inputs until `is_done(tries)`. Returns how many it tried and how many were
    accepted, and one example of each distinct crash."""
    (parse, mutants), rng, path = targets()[name], random.Random(0), Path("input.txt")
    crashes, tries, accepted = {}, 0, 0
    while not is_done(tries):
        sample, mutate = rng.choice(mutants)
        text, tries = mutate(sample, rng), tries + 1
        path.write_bytes(text.encode())
        try:
            with warnings.catch_warnings(action="error"), suppress(BoxCarError):
                parse(path)
                accepted += 1
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            crashes.setdefault(
                f"{place.filename}:{place.lineno}", f"{error!r:.200} on {text!r:.200}"
            )
    return tries, accepted, crashes


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for target in sys.argv[2:] or targets():
            deadline = time.monotonic() + float(sys.argv[1] if sys.argv[1:] else 120)
            print(target, *fuzz(target, lambda _: time.monotonic() > deadline), flush=True)  # noqa: B023
