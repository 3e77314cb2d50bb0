from dataclasses import fields

from boxcar.search.options import OPERATOR_OPTIONS, SearchOptions


def test_every_option_is_either_general_or_listed_as_an_operators():
    general = ("search", "population", "boldness")
    names = [spec.name for spec in fields(SearchOptions)]
    assert sorted(names) == sorted(general + OPERATOR_OPTIONS)
