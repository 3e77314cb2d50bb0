"""Champion files, share codes and BoxCar2D's codes."""

import base64
import json
import math
import textwrap
import zlib
from dataclasses import replace
from pathlib import Path

import msgpack
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import boxcar
from boxcar.errors import BoxCarError
from boxcar.game.background import saved_items
from boxcar.model.car.nickname import nickname
from boxcar.model.champion import Champion, Measured
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.pedals import pedal_for
from boxcar.model.rules import Rules
from boxcar.model.trace import Trace
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import MAX_POINTS, Track
from boxcar.physics.driving import drive
from boxcar.physics.replays import recorded
from boxcar.storage import saves_folder
from boxcar.storage.champion_file import load_champion, parse_champion, save_champion
from boxcar.storage.checksums import sealed
from boxcar.storage.lookup import car_from_code, find_car
from boxcar.storage.share_code import decode_car, encode_car
from tests.support.cars import (
    FLAT,
    boxcar2d_codes,
    driven_buggy,
    genomes,
    rule_sets,
    with_spec,
)

tracks = st.sampled_from(
    [
        FLAT,
        generate(Recipe("jumps", "é b", 77.5, 0.3)),
        generate(Recipe("tunnel")),
        replace(generate(Recipe("junkyard", length=30)), recipe=None),
    ]
)
CAR = driven_buggy()
CODE = encode_car(CAR)
BOMB = zlib.compress(bytes(50_000_000), 1)


def identity(car):
    return car.genome, car.track, car.rules


def saved_text(car=CAR):
    save_champion(car, Path("car.json"))
    return Path("car.json").read_text()


@given(genomes(), tracks, rule_sets)
def test_files_and_codes_round_trip(genome, track, rules):
    car = recorded(Champion("é <b>", DriveSpec(genome, track, rules)))
    from_file, from_code = parse_champion(saved_text(car)), decode_car(encode_car(car))
    assert identity(from_file) == identity(from_code) == identity(car)
    assert (from_file.outcome, from_code.outcome[:3]) == (car.outcome, car.outcome[:3])
    assert from_file.name == from_code.name == car.name
    assert (from_file.trace.bodies, from_file.trace.breaks) == (car.trace.bodies, car.trace.breaks)
    assert np.abs(from_file.trace.poses - car.trace.poses).max() <= 0.0005


def test_sizes():
    assert len(encode_car(find_car("classic"))) < 300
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
    body = msgpack.packb({"g": CAR.genome.code, "p": CAR.genome.paint, "t": BOMB})
    code = "boxcar3:" + base64.b64encode(body + zlib.crc32(body).to_bytes(4), b"+-").decode()
    for text in (json.dumps(sealed(data)), code, base64.b64encode(BOMB).decode()):
        Path("bomb").write_text(text)
        with pytest.raises(BoxCarError, match="inflates past"):
            find_car("bomb")


def test_newer_formats_ask_for_an_upgrade():
    Path("new.json").write_text(saved_text().replace('"format": 3', '"format": 4', 1))
    for spec in ("new.json", CODE.replace("boxcar3", "boxcar4")):
        with pytest.raises(BoxCarError, match="newer BoxCar"):
            find_car(spec)


@pytest.mark.parametrize("name", ["../../up", "CON", "a/b\\c", "", ".hidden", "é" * 300])
def test_names_never_steer_files_and_nothing_is_overwritten(name):
    paths = {saves_folder.keep(driven_buggy(name)) for _ in range(2)}
    assert paths == set(saves_folder.saved())
    assert len(paths) == 2


def test_renaming_changes_only_the_name():
    path = saves_folder.keep(CAR)
    before = json.loads(path.read_text())
    saved_items.rename(path, "=Zoë")
    assert json.loads(path.read_text()) | {"seal": ""} == before | {"name": "=Zoë", "seal": ""}
    assert (load_champion(path).name, load_champion(path).outcome) == ("=Zoë", CAR.outcome)


def test_both_boxcar2d_forms_keep_shape_wheels_and_colours():
    text, binary = map(find_car, boxcar2d_codes())
    design = text.design
    assert (text.genome, text.notes) == (binary.genome, ())
    assert design.vertices[1] == pytest.approx((math.cos(math.tau / 12), 0.5), abs=1e-3)
    wheels = [value for w in design.wheels for value in (w.vertex, w.axle % math.tau, w.radius)]
    assert wheels == pytest.approx([5, 1 + math.pi, 0.5, 1, 5 - math.pi, 0.4], abs=1e-3)
    assert text.genome.colours == [(255, 0, blue) for blue in (7, *range(7), 8, 9, 10)]


def test_a_level_boxcar2d_stick_with_wheels_below_it_drives():
    spokes = [value for spoke in range(8) for value in (0.5, 3 if spoke in (3, 7) else 0.1)]
    wheels = [3, math.pi / 2, 1.2, 7, math.pi / 2, 1.2] + [-1, 0, 1] * 6
    car = find_car(",".join(map(str, [*spokes, *wheels, *[0] * 16, 2])))
    centres = [value for wheel in car.design.wheels for value in wheel.centre]
    assert centres == pytest.approx([-1.5, -0.4, 1.5, -0.4], abs=1e-3)
    assert boxcar.drive(car, "hills").finished


def test_the_longest_and_plainest_replay_opens_again():
    frames = np.zeros((150_000, 11, 3))
    frames[..., 0] = np.arange(len(frames))[:, None] / 2
    car = driven_buggy(track=Track.of("flat", [(0, 0), (100_000, 0)]), breakable=True, time_limit=1)
    long = with_spec(car, rules=Rules(breakable=True))
    outcome, trace = car.outcome._replace(time=6000.0), Trace(car.trace.bodies, frames)
    long = replace(long, measured=Measured(long.spec, car.measured.engine, outcome, trace))
    assert len(parse_champion(saved_text(long)).trace.poses) == len(frames)


def test_a_code_with_the_largest_track_opens_again():
    xs = np.linspace(0, 999_999, MAX_POINTS)
    grip = np.full(MAX_POINTS - 1, 1 / 3)
    track = Track.of("large", np.column_stack([xs, -xs]), grip, range(0, MAX_POINTS - 1, 2))
    assert decode_car(encode_car(with_spec(CAR, track=track))).track == track


@pytest.mark.parametrize("key", ["outcome", "nudged", "name"])
def test_an_edited_result_is_only_a_claim(key):
    data = json.loads(saved_text())
    edits = {
        "outcome": data["outcome"] | {"distance": 999.0},
        "nudged": {"starts": 40, "finish_rate": 1, "median_distance": 999},
        "name": "Mine",
    }
    car = parse_champion(json.dumps(data | {key: edits[key]}))
    assert (car.outcome, car.nudged, car.genome) == (None, None, CAR.genome)
    assert (recorded(car).claim is not None) == (key == "outcome")


def test_a_file_with_pedals_is_a_players_whatever_it_says():
    data = json.loads(saved_text(find_car("ice"))) | {"pedals": "0" * 50}
    assert parse_champion(json.dumps(data)).origin.by == "player"


def test_boxcar2d_imports_say_what_was_clamped_or_wrong():
    [note] = find_car(boxcar2d_codes(radius=0.1)[1]).notes
    assert note == "the radius of wheel 1 was clamped from 0.05 to 0.25 m"
    for code in (boxcar2d_codes(slots=4)[0], boxcar2d_codes()[0][:-9], boxcar2d_codes()[1][:-12]):
        with pytest.raises(BoxCarError, match="BoxCar2D code"):
            find_car(code)


def test_an_edited_track_with_a_family_name_travels_whole():
    track = Track.of("hills:1", [(0, 0), (25, 1)])
    assert decode_car(encode_car(driven_buggy(track=track))).track == track


def test_a_code_leaves_defaults_out():
    plain = Champion(nickname(CAR.genome), DriveSpec(CAR.genome, generate(Recipe())))
    for car, tags in ((plain, "gp"), (replace(plain.under(Rules(3)), name="Zoë"), "gpnr")):
        body = base64.b64decode(encode_car(car)[8:] + "==", b"+-")[:-4]
        assert set(msgpack.unpackb(body)) == set(tags)


def test_a_file_from_before_a_rule_opens_and_one_with_an_unknown_rule_says_so():
    data = json.loads(saved_text())
    del data["rules"]["breakable"]
    assert parse_champion(json.dumps(sealed(data))).outcome == CAR.outcome
    data["rules"]["wind"] = 3
    with pytest.raises(BoxCarError, match="unknown rule, 'wind'"):
        parse_champion(json.dumps(sealed(data)))


def test_a_renamed_track_keeps_its_recipe_and_a_drawn_one_gets_none_from_its_name():
    renamed = driven_buggy(track=replace(generate(Recipe("ice")), name="Mine"), time_limit=1)
    drawn = driven_buggy(track=replace(FLAT, name="ice:1"), time_limit=1)
    tracks = [parse_champion(saved_text(car)).track for car in (renamed, drawn)]
    assert [(track.name, track.family) for track in tracks] == [("Mine", "ice"), ("ice:1", "")]


def test_a_replay_keeps_what_its_obstacles_did():
    car = recorded(find_car("junkyard"))
    stored = parse_champion(saved_text(car)).trace
    assert [motion[:2] for motion in stored.motions] == [motion[:2] for motion in car.trace.motions]
    for part in {motion.part for motion in stored.motions}:
        assert stored.obstacle_pose(part, 99) == pytest.approx(
            car.trace.obstacle_pose(part, 99), abs=1e-3
        )


@given(st.text(max_size=30), st.text(max_size=30), st.integers(20, 90))
def test_a_code_is_found_in_a_whole_message(before, after, width):
    broken = "\n".join(CODE[at : at + width] for at in range(0, len(CODE), width))
    assert identity(
        car_from_code(f"{before} boxcar2: is how they begin! {broken} {after}")
    ) == identity(CAR)


def test_part_throttle_and_a_nudged_start_are_kept_in_files_and_codes():
    pedals = bytes(pedal_for(0.3 + frame % 7 / 10) for frame in range(400))
    car = recorded(with_spec(driven_buggy(), driver=pedals, nudge=-0.2))
    for kept in (parse_champion(saved_text(car)), decode_car(encode_car(car))):
        assert (kept.spec.pedals, kept.nudge, kept.origin.by) == (pedals, -0.2, "player")
        assert drive(kept.spec) == car.outcome != driven_buggy().outcome
