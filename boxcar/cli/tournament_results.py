"""A tournament's results as a printed table, as JSON and as CSV."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from boxcar.cli.output import say, say_table
from boxcar.contests.tournament import TournamentPlace
from boxcar.model.text import made_unique, one_line
from boxcar.storage.entry_list import Entry
from boxcar.storage.tables import write_table

WIDEST_PRINTED_CELL = 30


class TournamentResults:
    """`places` were won by the cars of `driven`; `left_out` had none."""

    def __init__(
        self,
        places: Sequence[TournamentPlace],
        driven: Sequence[Entry],
        left_out: Sequence[Entry],
        tracks: Sequence[str],
    ) -> None:
        self.ranking = [(place, driven[place.entry]) for place in places]
        self.left_out = left_out
        self.tracks = tracks
        headings = (heading for entry in (*driven, *left_out) for heading in entry.columns)
        self.carried = list(dict.fromkeys(headings))

    def as_json(self) -> dict[str, Any]:
        ranking = [
            {
                "rank": place.rank,
                "name": place.car.name,
                "score": place.score,
                "finish_rate": place.finish_rate,
                "track_scores": place.track_scores,
                "same_car": place.same_car,
                **_origin(entry),
            }
            for place, entry in self.ranking
        ]
        bad_entries = [
            {"entry": entry.place, "cause": entry.cause, "name": entry.name, **_origin(entry)}
            for entry in self.left_out
        ]
        return {"ranking": ranking, "bad_entries": bad_entries}

    def write_csv(self, path: Path) -> None:
        figures = ["score", "finish_rate", *self.tracks]
        own = ["rank", "name", *figures, "problem", "same_car", "file", "row"]
        rows: list[list[object]] = []
        for place, entry in self.ranking:
            scores = [round(x, 5) for x in (place.score, place.finish_rate, *place.track_scores)]
            result = [place.rank, place.car.name, *scores, "", place.same_car]
            rows.append([*result, *self._origin_cells(entry)])
        for entry in self.left_out:
            blanks = [""] * len(figures)
            rows.append(["", entry.name, *blanks, entry.cause, "", *self._origin_cells(entry)])
        write_table(path, [*own, *_apart_from(own, self.carried)], rows)

    def print_table(self) -> None:
        """Without the columns that are empty, or that only repeat the names."""
        places = [place for place, _ in self.ranking]
        entries = [entry for _, entry in self.ranking]
        columns = [
            ("#", [str(place.rank) for place in places]),
            ("Name", [place.car.name for place in places]),
            ("Score", [f"{place.score:.3f}" for place in places]),
            ("Finishes", [f"{place.finish_rate:.0%}" for place in places]),
        ]
        for at, track in enumerate(self.tracks):
            columns.append((track, [f"{place.track_scores[at]:.3f}" for place in places]))
        columns.append(("Same car", [str(place.same_car or "") for place in places]))
        if len({entry.file for entry in entries if entry.row}) > 1:
            columns.append(("File", [entry.file or "" for entry in entries]))
        columns.append(("Row", [str(entry.row or "") for entry in entries]))
        labels = _apart_from([heading for heading, _ in columns], self.carried)
        for heading, label in zip(self.carried, labels, strict=True):
            cells = [entry.columns.get(heading, "") for entry in entries]
            if any(cell not in ("", each.name) for cell, each in zip(cells, entries, strict=True)):
                columns.append((_clipped(label), list(map(_clipped, cells))))
        shown = [[heading, *cells] for heading, cells in columns if any(cells)]
        headings, *rows = zip(*shown, strict=True)
        say_table(headings, rows)
        if any(place.same_car for place in places):
            say('Entries with one number under "Same car" are identical, colours aside.')

    def _origin_cells(self, entry: Entry) -> list[object]:
        cells = [entry.columns.get(heading, "") for heading in self.carried]
        return [entry.file, entry.row, *cells]


def _origin(entry: Entry) -> dict[str, Any]:
    return {"file": entry.file, "row": entry.row, "columns": entry.columns}


def _apart_from(own: Sequence[str], carried: Sequence[str]) -> list[str]:
    """Carried headings, none of which a spreadsheet's look-up could take for one of our own."""
    taken = {heading.casefold() for heading in own}
    return made_unique(f"{each} (entry)" if each.casefold() in taken else each for each in carried)


def _clipped(text: str) -> str:
    text = one_line(text)
    if len(text) <= WIDEST_PRINTED_CELL:
        return text
    return text[: WIDEST_PRINTED_CELL - 1] + "…"
