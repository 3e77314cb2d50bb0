"""Makes a search by name."""

from boxcar.search.base import CustomOperators, Search
from boxcar.search.cma import Cma
from boxcar.search.dependable import Dependable
from boxcar.search.gene_layout import Layout
from boxcar.search.genetic import Genetic, Random
from boxcar.search.map_elites import MapElites
from boxcar.search.options import SearchOptions

KINDS: dict[str, type[Search]] = {
    "dependable": Dependable,
    "ga": Genetic,
    "classic": Genetic,
    "cma": Cma,
    "map-elites": MapElites,
    "random": Random,
}


def make_search(
    layout: Layout, options: SearchOptions, custom: CustomOperators | None = None
) -> Search:
    """A new search, with no members yet, of the kind that `options.search` names.

    The arguments are those of `Search`.
    """
    kind = KINDS[options.search]
    return kind(layout, options, custom)
