"""The options of a search. Flags, config keys and API arguments are all made from these fields."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from boxcar.errors import BoxCarError
from boxcar.options import CheckedOptions, option

SEARCHES = {
    "dependable": "Adapts its step, escapes walls and prefers cars that finish again and again",
    "ga": "The textbook genetic algorithm, with the operators that you choose",
    "classic": "BoxCar2D's recipe: 20 cars, roulette, two-point, 5% redraw, one elite",
    "cma": "CMA-ES: learns which genes should change together",
    "map-elites": "Keeps the best of every kind, by wheel count, size and weight",
    "random": "Fresh random genes every generation: the control",
}
SELECTIONS = {
    "truncation": "Only the top few breed, all equally",
    "above-mean": "Everyone who beat the mean score breeds equally",
    "roulette": "The chance to breed grows with the score",
    "rank": "The chance to breed grows with the rank, whatever the margins",
    "tournament": "The best of a few drawn at random breeds",
    "boltzmann": "The chance grows exponentially with the score; heat evens it out",
}
CROSSOVERS = {
    "none": "A child copies one parent",
    "one-point": "Genes before a cut come from one parent, the rest from the other",
    "k-point": "Parents take turns between several cuts",
    "uniform": "A coin, which may be biased, picks the parent of each gene",
    "blend": "Each gene lands between, or a little beyond, those of its parents",
    "multi-parent": "Each part comes whole from one of several parents",
}
MUTATIONS = {
    "redraw": "A gene is replaced by a fresh random one",
    "gaussian": "A gene moves by a bell-curved step, mostly small",
    "creep": "A gene moves by an even step of at most the size",
    "swap": "A part trades places with its neighbour",
    "insert-delete": "A part appears or vanishes: for cars, a wheel",
}
REPLACEMENTS = {
    "generational": "Children replace everyone but the elites",
    "steady-state": "A few children at a time replace the worst",
}
MAX_POPULATION = 100_000


@dataclass(frozen=True)
class SearchOptions(CheckedOptions):
    """Which search to use, and how it breeds.

    Raises:
        BoxCarError: a value is not among its choices or within its range, or the population is
            too small for the search.
    """

    search: str = option("dependable", "How to search", choices=SEARCHES)
    population: int = option(32, "Individuals in each generation", (2, MAX_POPULATION))
    boldness: float = option(1.0, "Makes every mutation step this many times as large", (0.1, 10))
    selection: str = option("tournament", "Who breeds", choices=SELECTIONS)
    top: int = option(8, "Truncation: how many breed", (1, MAX_POPULATION))
    exponent: float = option(1.0, "Roulette: the power that scores are raised to", (0, 50))
    tournament_size: int = option(3, "Tournament: how many compete", (1, 100))
    temperature: float = option(
        0.5, "Boltzmann: heat, in standard deviations of score", (0.01, 100)
    )
    crossover: str = option("uniform", "How parents mix", choices=CROSSOVERS)
    crossover_rate: float = option(0.9, "The share of children that are crossed", (0, 1))
    cuts: int = option(2, "K-point: how many cuts", (1, 100))
    bias: float = option(0.5, "Uniform: the share of genes from the first parent", (0, 1))
    parents: int = option(3, "Multi-parent: how many parents", (2, 16))
    mutation: str = option("gaussian", "How children change", choices=MUTATIONS)
    mutation_rate: float = option(0.15, "The chance that a gene or part mutates", (0, 1))
    mutation_size: float = option(0.12, "Gaussian and creep: the step, as a share of range", (0, 1))
    rate_rise: float = option(0.0, "Mutation rate added per generation without gain", (0, 1))
    replacement: str = option("generational", "Who makes room", choices=REPLACEMENTS)
    elites: int = option(2, "How many of the best survive unchanged", (0, MAX_POPULATION))
    sharing: float = option(
        0.0, "Fitness sharing: gene distance within which score is split", (0, 1)
    )
    restart_after: int = option(
        0, "Start afresh after this many generations without gain", (0, 1e6)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.search in ("ga", "classic") and self.elites >= self.population:
            raise BoxCarError(f"elites must be fewer than the population of {self.population}")
        if self.search == "cma" and self.population < 4:
            raise BoxCarError("cma needs a population of at least 4")


PRESETS: dict[str, dict[str, Any]] = {
    "classic": {
        "population": 20,
        "selection": "roulette",
        "crossover": "k-point",
        "crossover_rate": 1.0,
        "mutation": "redraw",
        "mutation_rate": 0.05,
        "elites": 1,
    }
}

_SELECTION = ("selection", "top", "exponent", "tournament_size", "temperature")
_CROSSOVER = ("crossover", "crossover_rate", "cuts", "bias", "parents")
_MUTATION = ("mutation", "mutation_rate", "mutation_size", "rate_rise")
_SURVIVAL = ("replacement", "elites", "sharing", "restart_after")
_VARIATION = _CROSSOVER + _MUTATION

# The options that only some searches use, and which of them each such search uses.
OPERATOR_OPTIONS = _SELECTION + _VARIATION + _SURVIVAL
OPTIONS_USED: dict[str, tuple[str, ...]] = {
    "ga": OPERATOR_OPTIONS,
    "classic": OPERATOR_OPTIONS,
    "map-elites": _VARIATION,
}


class Readers(NamedTuple):
    """An option has an effect only while the option `chooser` is one of `choices`."""

    chooser: str
    choices: tuple[str, ...]


READ_BY = {
    "boldness": Readers("search", ("dependable",)),
    "top": Readers("selection", ("truncation",)),
    "exponent": Readers("selection", ("roulette",)),
    "tournament_size": Readers("selection", ("tournament",)),
    "temperature": Readers("selection", ("boltzmann",)),
    "crossover_rate": Readers("crossover", tuple(name for name in CROSSOVERS if name != "none")),
    "cuts": Readers("crossover", ("k-point",)),
    "bias": Readers("crossover", ("uniform",)),
    "parents": Readers("crossover", ("multi-parent",)),
    "mutation_size": Readers("mutation", ("gaussian", "creep")),
}


def with_search_resolved(
    changes: Mapping[str, Any], current: SearchOptions | None = None
) -> dict[str, Any]:
    """`changes`, plus what they imply.

    Naming an operator that the search would ignore picks `ga`. Moving to or from a preset brings
    that preset's values, or the defaults.

    Args:
        changes: new values by the names of their options. Other names pass through.
        current: the options that are being changed; the defaults if None.

    Raises:
        BoxCarError: `changes` names both a search and an option that it would ignore.
    """
    before = current or SearchOptions()
    search = changes.get("search", before.search)
    operators_named = [name for name in changes if name in OPERATOR_OPTIONS]
    ignored = [name for name in operators_named if name not in OPTIONS_USED.get(search, ())]
    if ignored and "search" not in changes:
        search = "ga"
    elif ignored and search in SEARCHES:
        flag = ignored[0].replace("_", "-")
        raise BoxCarError(f"the {search} search does not use {flag}; use the ga search")
    if search == before.search:
        return dict(changes)
    old_preset = PRESETS.get(before.search, {})
    new_preset = PRESETS.get(search, {})
    defaults = {name: getattr(SearchOptions, name) for name in old_preset}
    return {**defaults, **new_preset, **changes, "search": search}


def without_effect(names: Iterable[str], options: SearchOptions) -> list[str]:
    """A note for each of these options that only an operator which is not chosen would read."""
    notes = []
    for name in names:
        if name not in READ_BY:
            continue
        chooser, choices = READ_BY[name]
        if name == "boldness" and options.search in OPTIONS_USED:
            # In these searches, boldness only scales the mutation size.
            chooser, choices = READ_BY["mutation_size"]
        chosen = getattr(options, chooser)
        if chosen not in choices:
            flag = name.replace("_", "-")
            notes.append(f"{flag} has no effect, since the {chooser} is {chosen}")
    return notes
