"""`boxcar lesson`."""

import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from boxcar.cli import options
from boxcar.cli.output import note, progress_bar, say, say_json, say_table
from boxcar.errors import BoxCarError
from boxcar.lessons.names import DEFAULT_PHRASE, LANDSCAPES, LESSONS
from boxcar.search.options import without_effect

if TYPE_CHECKING:
    from boxcar.lessons.base import Lesson


@click.command()
@click.argument("name", type=click.Choice(list(LESSONS), case_sensitive=False), required=False)
@click.option("--text", help="phrase: the text to guess.")
@click.option(
    "--map", "kind", type=click.Choice(list(LANDSCAPES), False), help="landscape: its shape. [peak]"
)
@click.option("--image", type=options.PATH, metavar="FILE", help="picture: the image to copy.")
@click.option("--out", type=options.PATH, metavar="FILE.png", help="picture: write the result.")
@options.force
@click.option("--headless", is_flag=True, help="Run in the terminal even if there is a display.")
@click.option("--generations", type=click.IntRange(1), help="Run this long, in the terminal.")
@click.option("--seed", type=click.IntRange(0), help="Makes the lesson repeatable.")
@options.as_json
@options.search_options
def lesson(
    name: str | None,
    text: str | None,
    kind: str | None,
    image: Path | None,
    out: Path | None,
    force: bool,
    headless: bool,
    generations: int | None,
    seed: int | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Learn how evolution works on a small problem. With no name, list the lessons.

    Each lesson has its own defaults for the search options.
    """
    for flag, value, owner in (
        ("--text", text, "phrase"),
        ("--map", kind, "landscape"),
        ("--image", image, "picture"),
    ):
        if value is not None and name != owner:
            raise BoxCarError(f"{flag} belongs to one lesson; use it with: boxcar lesson {owner}")
    if name is None:
        say_table(["Lesson", "What it shows"], map(list, LESSONS.items()))
        return
    from boxcar.game.display import has_display, require_display
    from boxcar.storage.files import require_writable
    from boxcar.training.option_parsing import parse_search_changes

    seed = secrets.randbelow(1_000_000) if seed is None else seed
    in_terminal = headless or as_json or out is not None or generations is not None
    if name == "faces":
        if in_terminal:
            raise BoxCarError("faces is scored by your clicks, so it runs only in a window")
        require_display("the faces lesson")
        from boxcar.game.launch import open_faces
        from boxcar.lessons.faces import OPTIONS

        open_faces(seed, parse_search_changes(flags, OPTIONS))
        return
    if out:
        if name != "picture" or out.suffix.lower() != ".png":
            raise BoxCarError("--out writes the picture lesson's result, as a .png file")
        require_writable(out, force)
    problem = _make(name, seed, DEFAULT_PHRASE if text is None else text, kind or "peak", image)
    changes = parse_search_changes(flags, problem.options)
    problem.change(changes)
    for remark in without_effect(changes, problem.options):
        note(f"Note: {remark}.")
    if not in_terminal and has_display():
        from boxcar.game.launch import open_lesson

        open_lesson(problem)
        return
    _run(problem, generations or problem.generations)
    _report(problem, as_json, out)


def _make(name: str, seed: int, text: str, kind: str, image: Path | None) -> "Lesson":
    if name == "picture":
        from boxcar.lessons.picture import Picture

        return Picture(seed, image)
    from boxcar.lessons.landscape import Landscape
    from boxcar.lessons.phrase import Phrase

    return Phrase(seed, text) if name == "phrase" else Landscape(seed, kind)


def _run(problem: "Lesson", generations: int) -> None:
    with progress_bar() as show:
        while problem.generation < generations and not problem.solved:
            problem.step()
            show(
                problem.generation / generations,
                f"generation {problem.generation}: {problem.status()}",
            )


def _report(problem: "Lesson", as_json: bool, out: Path | None) -> None:
    if out:
        from boxcar.lessons.picture import Picture

        assert isinstance(problem, Picture)
        problem.save(out)
    if as_json:
        say_json(
            {
                "seed": problem.seed,
                "generations": problem.generation,
                "solved": problem.solved,
                "best": problem.status(),
                "score": float(problem.scores[0]) + 0.0,  # turns -0.0 into 0.0
            }
        )
    else:
        say(f"Seed {problem.seed}, after {problem.generation} generations: {problem.status()}")
