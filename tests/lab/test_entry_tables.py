"""Whom a table's rows are named after, and that none is lost."""

import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boxcar
from boxcar.errors import BoxCarError
from boxcar.storage.entry_list import read_entries

ICE, HILLS = (boxcar.share_code(boxcar.load(name)) for name in ("ice", "hills"))
PEOPLE = ["Ida Moss", "Noé Roy"]
# What two entrants answer to each kind of question.
ANSWERS = {
    "whole": PEOPLE,
    "first": ["Ida", "Noé"],
    "last": ["Moss", "Roy"],
    "tutor": ["Dr Hale", "Dr Hale"],
    "car": ["Zoom", "Comet"],
    "mark": ["-- / 0", "1.00 / 1"],
    "date": ["2027/03/04 1:05:00 PM GMT+1", "2027/03/04 1:06:00 PM GMT+1"],
    "mail": ["ida@example.org", "noe@example.org"],
    "anonymous": ["anonymous", "anonymous"],
    "blank": ["", ""],
    "code": [ICE, HILLS],
}


def read(text, *name_headings):
    Path("t.csv").write_text(text, encoding="utf-8", newline="")
    return read_entries(["t.csv"], name_headings).entries


def form(headings, kinds):
    rows = zip(*(ANSWERS[kind] for kind in kinds.split()), strict=True)
    return "\n".join([headings, *map(",".join, rows)])


def names(entries):
    return [entry.name for entry in entries]


def outline(entries):
    return [(entry.row, entry.name, entry.car is not None) for entry in entries]


@pytest.mark.parametrize(
    ("headings", "kinds"),
    [
        ("Pupil's name,Name of your teacher,Code", "whole tutor code"),
        ("Name,Name (teacher),School name,Nickname,Code", "whole tutor tutor car code"),
        ("What is your full name?,Name your car,Code", "whole car code"),
        ("Name,Name [Score],Name [Feedback],Code", "whole mark blank code"),
        ("Name,Points - Name,Feedback - Name,Code", "whole mark blank code"),
        ("First name,First name [Score],Last name,Code", "first mark last code"),
        ("Last Name,First Name,Username,Answer 1", "last first mail code"),
        ("Surname,First name,Email address,Response 1", "last first mail code"),
        ("student_first_name,student_last_name,Last modified,code", "first last date code"),
        ("Name,Surname,Code", "first last code"),
        ("Name,Surname,Code", "whole last code"),
        ("Name,Vorname,Code", "last first code"),
        ("Nom,Pre\u0301nom,Code", "last first code"),
        ("Nombre,Apellidos,Código", "first last code"),
        ("日時,メール,お名前,車", "date mail whole code"),
        ("Email,Name,Team,Code", "anonymous blank whole code"),
        ("Email,Name,Name2,Code", "anonymous blank whole code"),
        ("Name,Your name,Team,Code", "whole whole car code"),
        ("Name,Your code (it starts with boxcar2:)", "whole code"),
        pytest.param(f"Name,Your code (such as {ICE})", "whole code", id="an example code"),
        ("Name:,Dr Hale\nName,Code", "whole code"),
    ],
)
def test_the_entrants_whole_names_are_found(headings, kinds):
    assert names(read(form(headings, kinds))) == PEOPLE


@pytest.mark.parametrize(
    ("headings", "kinds"),
    [
        ("Timestamp,Teacher's name,Code", "date tutor code"),
        ("Timestamp,Car name,Code", "date car code"),
        ("Name,Student name,Code", "car whole code"),
        ("Name,Name,Code", "whole tutor code"),
        ("Name,Team,Code", "tutor whole code"),
        ("Group,Code", "tutor code"),
        ("Surname,Known as,Code", "last first code"),
        ("Email,Kuka olet?,Code", "mail whole code"),
        ("Aika,Etunimi,Sukunimi,Koodi", "date first last code"),
        ("Etunimi,Sukunimi,Koodi", "first last code"),
    ],
)
def test_doubtful_names_are_asked_for(headings, kinds):
    with pytest.raises(BoxCarError, match="--name-column") as refusal:
        read(form(headings, kinds))
    assert all(heading in str(refusal.value) for heading in headings.split(",")[:-1])


def test_name_columns_are_joined_in_the_order_given():
    text = form("Sukunimi,Etunimi,Koodi", "last first code")
    assert names(read(text, "etunimi ", "Sukunimi")) == PEOPLE
    assert names(read(form("", "last first code"), "B", "a")) == PEOPLE
    with pytest.raises(BoxCarError, match='"Nimi" is not among the columns: A "Sukunimi", B'):
        read(text, "Nimi")


def test_addresses_or_the_cars_names_serve_where_there_are_no_names():
    assert names(read(form("Email,Tutor,Code", "mail tutor code"))) == ANSWERS["mail"]
    own_names = [boxcar.load(name).name for name in ("ice", "hills")]
    assert names(read(form("Timestamp,Code", "date code"))) == own_names


def test_a_missing_name_is_not_made_up():
    assert names(read(f"Name,Code\nIda,{ICE}\n,{HILLS}")) == ["Ida", "Unnamed in row 3"]


@pytest.mark.parametrize("answer", ["sorry", "I lost my code", "", "boxcar2:", ICE[:50]])
@pytest.mark.parametrize("name", ["Ida", "Team Rocket", "Student 1"])
def test_a_bad_first_row_is_listed(name, answer):
    assert outline(read(f"{name},{answer}\nJo,{ICE}")) == [(1, name, False), (2, "Jo", True)]


@given(st.integers(0, 3), st.integers(0, 1), st.sampled_from(",;\t"), st.booleans())
def test_one_stray_quote_loses_nobody(row, column, separator, is_last_name_quoted):
    rows = [["Name", "Code"], ["Ida", ICE], ["Jo", HILLS], ["Kit", ICE], ["Lou", HILLS]]
    rows[row][column] = '"' + rows[row][column]
    if is_last_name_quoted:
        rows[-1][0] = '"Lou"'
    entries = read("\r\n".join(map(separator.join, rows)))
    assert outline(entries) == [
        (2, "Ida", True),
        (3, "Jo", True),
        (4, "Kit", True),
        (5, "Lou", True),
    ]


@pytest.mark.parametrize(
    "rows",
    [f'Ida,"{ICE}\nJo,{HILLS}"', f'"Ida,{ICE}\nJo",{HILLS}', f'Ida,"sorry\nJo,{HILLS}"'],
    ids=range(3),
)
def test_two_quotes_around_rows_are_refused_at_the_first(rows):
    [table] = read(f"Name,Code\n{rows}\nKit,{ICE}")
    assert table.cause.startswith("row 2 opens a quote")


def test_rows_that_do_not_give_one_car_to_one_name_are_listed():
    text = f'Name,Code\nIda,{ICE} {HILLS}\nMoss, Jo,{ICE}\nKit,"Hello\nagain, {ICE}"'
    ida, jo, kit = read(text)
    assert "several cars" in ida.cause
    assert "too many cells" in jo.cause
    assert outline([kit]) == [(4, "Kit", True)]


def test_rows_are_numbered_as_excel_shows_them():
    text = f'sep=;\r\nYear 9;\r\n\r\nName;Code\r\n"Ida\nMoss";{ICE}\r\n;\r\nJo;{ICE}'
    assert outline(read(text)) == [(4, "Ida Moss", True), (6, "Jo", True)]


def test_columns_with_the_same_heading_or_none_are_all_kept():
    [entry] = read(f"Name,Note,Note,,Code\nIda,a,b,c,{ICE},d,,")
    assert entry.columns == {
        "Name": "Ida",
        "Note": "a",
        "Note 2": "b",
        "column D": "c",
        "column F": "d",
    }


@given(st.lists(st.text('ab ,;\t|"\n=é', max_size=12), min_size=1, max_size=5), st.data())
def test_any_remark_comes_through_in_its_row(remarks, data):
    separator = data.draw(st.sampled_from(",;\t"))
    with Path("t.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, delimiter=separator)
        writer.writerow(["Remark", "Name", "Code"])
        writer.writerows([remark, f"Ida {at}", ICE] for at, remark in enumerate(remarks))
    entries = read_entries(["t.csv"]).entries
    found = [(entry.row, entry.columns["Remark"]) for entry in entries if entry.car]
    assert found == list(enumerate(map(str.strip, remarks), start=2))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("x," * 1001, "over 1,000 columns"),
        ('Jo",x,"y\n' * 200, "over 100 rows open a quote"),
    ],
    ids=["columns", "quotes"],
)
def test_a_table_past_a_limit_is_listed(rows, cause):
    [table] = read(f"Name,Code\nIda,{ICE}\n{rows}")
    assert cause in table.cause


@pytest.mark.parametrize("rows", [10_000, 20_000])
def test_too_many_rows_are_refused(rows):
    with pytest.raises(BoxCarError, match="at most 10,000 entries"):
        read(f"Name,Code\nIda,{ICE}\n" + "Jo,x\n" * rows)
