"""Commands where the disk, the pipe, the folder or the processor is not what one would hope."""

import os
import shlex
import subprocess
from pathlib import Path

import pytest

import boxcar
from boxcar.cli.output import say_table
from boxcar.contests import leaderboard
from boxcar.physics.driving import drive
from boxcar.physics.engine import THIS_ENGINE
from boxcar.storage import saves_folder
from tests.support import commands
from tests.support.cars import driven_buggy
from tests.support.commands import SHORT, environment, obeying_permissions, refusal, succeed

WITHOUT_FMA = environment(GLIBC_TUNABLES="glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4")
WITHOUT_AVX512 = environment(NPY_DISABLE_CPU_FEATURES="X86_V4 AVX512F AVX512_SKX AVX512_ICL")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", ["code jumps", "--help"])
def test_a_result_that_cannot_be_written_is_a_failure(arguments):
    with Path("/dev/full").open("w") as full:
        result = commands.run(*arguments.split(), stdout=full)
    assert result.returncode == 2
    [line] = result.stderr.splitlines()
    assert "No space left" in line


@pytest.mark.parametrize("script", ["cat >/dev/null; exit 1", "echo 'disk full' >&2"])
def test_a_failed_ffmpeg_replaces_nothing(script):
    ffmpeg, video = Path("ffmpeg").absolute(), Path("good.mp4")
    ffmpeg.write_text(f'#!/bin/sh\nfor last; do :; done; echo junk > "$last"\n{script}\n')
    ffmpeg.chmod(0o755)
    video.write_text("a good film")
    car, env = (
        saves_folder.keep(driven_buggy(time_limit=1)),
        environment(IMAGEIO_FFMPEG_EXE=str(ffmpeg)),
    )
    result = commands.run("replay", car, "--export", video, "--force", env=env)
    assert (result.returncode, video.read_text()) == (2, "a good film")
    assert "ffmpeg failed" in result.stderr


def test_compare_refuses_a_read_only_folder_before_it_works():
    Path("out").mkdir(0o555)
    line = refusal("compare", "--out", "out", preexec_fn=obeying_permissions)
    assert "cannot write out" in line


def test_an_unreadable_replays_folder():
    saves_folder.keep(driven_buggy())
    Path("replays").chmod(0)
    try:
        assert "cannot read replays" in refusal("champions", preexec_fn=obeying_permissions)
        assert "replays" in refusal("train", *SHORT, preexec_fn=obeying_permissions)
    finally:
        Path("replays").chmod(0o755)


def test_a_deleted_current_folder():
    gone = Path("gone").absolute()
    gone.mkdir()
    line = refusal("train", cwd=gone, preexec_fn=gone.rmdir)
    assert "current folder has been deleted" in line


@pytest.mark.parametrize("code_page", ["cp1251", "cp932"])
def test_piped_output_in_a_code_page_that_lacks_a_character(code_page):
    env = environment(PYTHONIOENCODING=code_page)
    assert "m/s2" in succeed("train", "--help", env=env, encoding=code_page)
    said = succeed("track", "hills:été", env=env, encoding=code_page)
    assert said.startswith(r"hills:\xe9t\xe9")


def test_the_printed_replay_command_works_where_boxcar_is_not_on_the_path():
    env = environment(PATH=os.defpath)
    options = "--generations", 1, "--workers", 1, "--out", "it's, my run"
    command = (
        succeed("train", *SHORT, *options, env=env).splitlines()[-1].removeprefix("Watch it: ")
    )
    assert command.endswith(""" replay "it's, my run/champion.json\"""")
    subprocess.run(f"{command} --export a.png", shell=True, env=env, check=True)
    assert Path("a.png").exists()


@pytest.mark.parametrize("points", [3, 3000])
def test_the_recorded_command_works_for_a_track_from_a_file(points):
    Path("tracks").mkdir()
    rows = (f"{index * 30 / points},{index * 7919 % 13 / 1000}" for index in range(points))
    Path("tracks/my hill.csv").write_text("\n".join(rows))
    options = {"population": 4, "generations": 2, "workers": 1, "time_limit": 2}
    first = boxcar.evolve("tracks/my hill.csv", **options, out="first").champion
    Path("tracks/my hill.csv").unlink()
    succeed(*shlex.split(first.origin.command)[1:], "--workers", 1, "--out", "again")
    again = boxcar.load("again")
    assert (again.genome, again.track, again.outcome) == (first.genome, first.track, first.outcome)
    assert len(first.origin.command) < 8000


def test_a_champion_file_run_or_code_stands_for_its_track():
    track = boxcar.track([(0, 0), (12, 1)])
    run = boxcar.evolve(track, population=2, generations=1, workers=1, out="run")
    for spec in ("run", "run/champion.json", boxcar.share_code(run.champion)):
        assert boxcar.track(spec) == track


def test_another_processor_is_named_as_the_cause_with_figures_that_differ():
    for name in ("stairs", "gauntlet", "rubble", "hills"):  # a drive may round alike by chance
        boxcar.save(boxcar.champion(name), "here.json", overwrite=True)
        if "reproduces" not in (said := succeed("drive", "here.json", env=WITHOUT_FMA)):
            break
    else:
        pytest.skip("this processor has no FMA to switch off")
    assert f"rounding of the processor's maths {THIS_ENGINE.maths}" in said
    here, was = (
        said.splitlines()[1].split(". What")[0].split("here it ")[1].split(", but the saved one ")
    )
    assert here != was
    assert "edited" not in said


def test_numpys_processor_features_change_no_drive():
    boxcar.save(boxcar.champion("classic"), "here.json")
    assert "reproduces" in succeed("drive", "here.json", env=WITHOUT_AVX512)


def test_a_long_drive_shows_progress():
    shares = []
    car = driven_buggy(track=boxcar.track([(0, 0), (2000, 0)]), time_limit=1)
    drive(car.spec._replace(rules=boxcar.Rules()), shares.append)
    assert len(shares) > 3
    assert shares == sorted(shares)
    assert 0.7 < shares[-1] <= 1


def test_a_long_drive_delays_only_its_own_leaderboard():
    long = saves_folder.keep(
        driven_buggy("A", boxcar.track("speedway", length=30_000), time_limit=1)
    )
    paths = [long, *saves_folder.shipped().values()]
    assert leaderboard.batches(paths)[-1] == [long]
    placings = leaderboard.place(paths, only=boxcar.track("ice").digest)
    assert [placing.track for placing in placings] == ["ice:1"]


def test_tables_line_up_in_any_script(capsys):
    say_table(["Name", "#"], [["判臨表", "1"], ["Zoe\u0308", "2"]])
    assert capsys.readouterr().out.splitlines() == ["Name    #", "判臨表  1", "Zoe\u0308     2"]
