"""Champion files, share codes and BoxCar2D's codes."""

import base64
import json
import math
import textwrap
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boxcar.errors import BoxCarError
from boxcar.model.champion import Champion
from boxcar.model.recipe import Recipe, generate
from boxcar.model.track import Track
from boxcar.storage import library, shelf
from boxcar.storage.champion import load_champion, parse_champion, save_champion
from boxcar.storage.codes import parse_code, share_code
from boxcar.storage.library import find_car
from boxcar.training.jobs import recorded
from tests.support.cars import FLAT, boxcar2d_codes, driven_buggy, genomes, rule_sets

tracks = st.sampled_from(
    [FLAT, generate(Recipe("jumps", "é b", 77.5, 0.3)), generate(Recipe("tunnel"))]
)
CAR = driven_buggy()
CODE = share_code(CAR)
BOMB = zlib.compress(bytes(50_000_000), 1)


def identity(car):
    return car.genome, car.track, car.rules


def saved_text(car=CAR):
    save_champion(car, Path("car.json"))
    return Path("car.json").read_text()


@given(genomes(), tracks, rule_sets)
def test_files_and_codes_round_trip(genome, track, rules):
    car = recorded(Champion("é <b>", genome, track, rules))
    from_file, from_code = parse_champion(saved_text(car)), parse_code(share_code(car))
    assert identity(from_file) == identity(from_code) == identity(car)
    assert (from_file.outcome, from_code.outcome[:3]) == (car.outcome, car.outcome[:3])
    assert (from_file.name, from_file.trace.breaks) == (car.name, car.trace.breaks)
    assert np.abs(from_file.trace.poses - car.trace.poses).max() <= 0.0005


def test_sizes():
    assert len(share_code(find_car("classic"))) < 300
    minute = driven_buggy(track=generate(Recipe(length=600, difficulty=0.3)), time_limit=60)
    assert minute.outcome.time == 60
    assert len(saved_text(minute)) < 150_000


@pytest.mark.parametrize("wrap", ['"{}"', "`{}`.", "“{}”", "```\n{}\n```", "<{}>", "> {}\r\n"])
def test_codes_survive_chat(wrap):
    text = wrap.format("\n> ".join(textwrap.wrap(CODE, 37, break_on_hyphens=False)))
    Path("code.txt").write_text(text, encoding="utf-8")
    assert identity(find_car(text)) == identity(find_car("code.txt")) == identity(CAR)


def damaged(text, place, filler, cut):
    at = int(place * (len(text) - 1))
    return text[:at] + filler + text[at + cut :]


damage = st.floats(0, 1), st.text('019aZ+-.,"', max_size=2), st.sampled_from([0, 1, 2, 9, 10**6])


@given(*damage)
def test_a_damaged_code_is_never_another_car(place, filler, cut):
    try:
        assert identity(find_car(damaged(CODE, place, filler, cut))) == identity(CAR)
    except BoxCarError as error:
        assert "\n" not in str(error)


@given(*damage)
def test_a_damaged_file_is_never_another_car(place, filler, cut):
    try:
        assert identity(parse_champion(damaged(saved_text(), place, filler, cut))) == identity(CAR)
    except BoxCarError as error:
        assert "\n" not in str(error)


def test_an_edit_needs_the_checksum_removed_and_loses_the_result():
    data = json.loads(saved_text())
    data["genes"][0] = 0.9
    with pytest.raises(BoxCarError, match="checksum"):
        parse_champion(json.dumps(data))
    del data["checksum"]
    assert parse_champion(json.dumps(data)).outcome is None


def test_things_that_inflate_hugely_are_refused():
    data = json.loads(saved_text())
    data["trace"]["poses"] = base64.b64encode(BOMB).decode()
    body = base64.b64decode(share_code(driven_buggy(track=FLAT))[8:] + "==", b"+-")
    body = body[: body.index(b"\0\0x\xda") + 2] + BOMB
    code = "boxcar1:" + base64.b64encode(body + zlib.crc32(body).to_bytes(4), b"+-").decode()
    for text in (json.dumps(data), code, base64.b64encode(BOMB).decode()):
        Path("bomb").write_text(text)
        with pytest.raises(BoxCarError, match="inflates past"):
            find_car("bomb")


def test_newer_formats_ask_for_an_upgrade():
    Path("new.json").write_text(saved_text().replace('"format": 1', '"format": 2', 1))
    for spec in ("new.json", CODE.replace("boxcar1", "boxcar2")):
        with pytest.raises(BoxCarError, match="newer BoxCar"):
            find_car(spec)


@pytest.mark.parametrize("name", ["../../up", "CON", "a/b\\c", "", ".hidden", "é" * 300])
def test_names_never_steer_files_and_nothing_is_overwritten(name):
    paths = {library.keep(driven_buggy(name)) for _ in range(2)}
    assert paths == set(library.saved())
    assert len(paths) == 2


def test_renaming_changes_only_the_name():
    path = library.keep(CAR)
    before = json.loads(path.read_text())
    shelf.rename(path, "=Zoë")
    assert json.loads(path.read_text()) == before | {"name": "=Zoë"}
    assert load_champion(path).name == "=Zoë"


def test_both_boxcar2d_forms_keep_shape_wheels_and_colours():
    text, binary = map(find_car, boxcar2d_codes())
    design = text.design
    assert (text.genome, text.notes) == (binary.genome, ())
    assert design.vertices[1] == pytest.approx((0.5 * math.cos(math.tau / 12), 0.25), abs=1e-3)
    wheels = [value for w in design.wheels for value in (w.vertex, w.axle % math.tau, w.radius)]
    assert wheels == pytest.approx([4, 1.0, 0.5, 0, 5.0, 0.4], abs=1e-3)
    assert text.genome.colours == [(255, 0, blue) for blue in range(11)]


def test_boxcar2d_imports_say_what_was_clamped_or_wrong():
    [note] = find_car(boxcar2d_codes(radius=0.1)[1]).notes
    assert note == "the radius of wheel 1 was clamped from 0.05 to 0.25 m"
    for code in (boxcar2d_codes(slots=4)[0], boxcar2d_codes()[0][:-9], boxcar2d_codes()[1][:-12]):
        with pytest.raises(BoxCarError, match="BoxCar2D code"):
            find_car(code)


def test_an_edited_track_with_a_family_name_travels_whole():
    track = Track.of("hills:1", [(0, 0), (25, 1)], family="hills")
    assert parse_code(share_code(driven_buggy(track=track))).track == track
