"""`boxcar track`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from boxcar.cli import options
from boxcar.cli.output import note, note_changes, say, say_json, say_table
from boxcar.errors import BoxCarError

if TYPE_CHECKING:
    from boxcar.model.track.track import Track


@click.command()
@click.argument("spec", metavar="[T]", required=False)
@options.track_shape
@click.option("--from", "left", type=float, metavar="M", help="Cut it to begin at this distance.")
@click.option("--to", "right", type=float, metavar="M", help="Cut it to end at this distance.")
@click.option("--exaggerate", type=float, metavar="N", help="Multiply its heights.")
@click.option("--raw-heights", is_flag=True, help="Keep a route's heights, errors and all.")
@click.option("--out", type=options.PATH, metavar="FILE", help="Write it as .csv or .json.")
@options.force
@options.as_json
def track(
    spec: str | None,
    length: float | None,
    difficulty: float | None,
    left: float | None,
    right: float | None,
    exaggerate: float | None,
    raw_heights: bool,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """List the terrain families, describe a track or write it out.

    T is a family, family:seed with any word as the seed, or a CSV, JSON or GPX file.
    """
    from boxcar.model.car.parts.catalogue import parts_text
    from boxcar.model.text import counted
    from boxcar.model.track.needs import parts_needed
    from boxcar.storage.files import require_writable
    from boxcar.storage.lookup import find_raw_route, find_track
    from boxcar.storage.track_file import save_track

    if spec is None:
        if out:
            raise BoxCarError("name the track to write, as in: boxcar track hills --out hills.csv")
        shaping = (length, difficulty, left, right, exaggerate)
        if raw_heights or any(option is not None for option in shaping):
            raise BoxCarError("name the track that these options are for, such as hills")
        _list_families(as_json)
        return
    find = find_raw_route if raw_heights else find_track
    found = find(spec, length, difficulty)
    note_changes([found])
    found = _edited(found, left, right, exaggerate)
    if out:
        require_writable(out, force)
        save_track(found, out)
    heights = {
        "lowest": float(found.points[:, 1].min()),
        "highest": float(found.points[:, 1].max()),
    }
    counts = {"points": len(found.points), "gaps": len(found.pits), "roofs": len(found.roofs)}
    counts["obstacles"] = len(found.obstacles)
    counts["zones"] = len(found.zones)
    if as_json:
        say_json(
            {"name": found.name, "length": found.length, **counts, **heights, "id": found.digest}
        )
        return
    parts = ", ".join(counted(count, noun.removesuffix("s")) for noun, count in counts.items())
    say(f"{found.name}: {found.length:,.1f} m long, {parts}")
    grip = f"grip {found.grip.min():.2f} to {found.grip.max():.2f}"
    say(f"Height {heights['lowest']:.1f} to {heights['highest']:.1f} m, {grip}")
    if needed := parts_needed([found]):
        say(f"A run on it gets --parts {parts_text(needed)}")
    if out:
        say(f"Written to {out}")


def _edited(
    found: "Track", left: float | None, right: float | None, factor: float | None
) -> "Track":
    from boxcar.model.track.edits import cut_out, exaggerated

    if left is not None or right is not None:
        whole = found.length
        left = left or 0.0
        right = whole if right is None else right
        found = cut_out(found, left, right)
        note(f"Cut out {left:,.0f} to {right:,.0f} m of its {whole:,.0f} m.")
    if factor is not None:
        found = exaggerated(found, factor)
        note(f"Multiplied its heights by {factor:g}.")
    return found


def _list_families(as_json: bool) -> None:
    from boxcar.model.track.families import FAMILIES

    if as_json:
        listed = [
            {"name": name, "length": family.length, "about": family.about, "parts": family.needs}
            for name, family in FAMILIES.items()
        ]
        say_json({"families": listed})
    else:
        rows = (
            [name, f"{family.length:g} m", family.about, family.needs]
            for name, family in FAMILIES.items()
        )
        say_table(["Family", "Length", "Terrain", "Parts"], rows)
