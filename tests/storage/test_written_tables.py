import csv
from pathlib import Path

import pytest

from boxcar.storage.tables import write_table


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("text", ["=1", " -1", "\uff1d1", "a;=1", "a\t@b", "a\n+1", 'a;"=1'])
def test_no_cell_is_a_formula_whatever_a_spreadsheet_splits_at(text, separator):
    write_table(Path("t.csv"), ["rank", text], [[1, text]])
    with Path("t.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
    assert not any(cell.lstrip().startswith(tuple("=\uff1d+-@")) for cell in cells)


def test_numbers_and_plain_text_are_unchanged():
    write_table(Path("t.csv"), ["a", "b"], [[-1.5, "x-y; z@example.org"]])
    assert Path("t.csv").read_text() == "a,b\n-1.5,x-y; z@example.org\n"
