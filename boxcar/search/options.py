"""The options of a search. Flags, config keys and API arguments are all made from these fields."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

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

OPERATOR_OPTIONS = tuple(spec.name for spec in fields(SearchOptions))[3:]
_VARIATION = OPERATOR_OPTIONS[
    OPERATOR_OPTIONS.index("crossover") : OPERATOR_OPTIONS.index("replacement")
]
OPTIONS_USED = {"ga": OPERATOR_OPTIONS, "classic": OPERATOR_OPTIONS, "map-elites": _VARIATION}
# For an option that only some choices read: the option that chooses, and those choices.
READ_BY = {
    "boldness": ("search", ("dependable",)),
    "top": ("selection", ("truncation",)),
    "exponent": ("selection", ("roulette",)),
    "tournament_size": ("selection", ("tournament",)),
    "temperature": ("selection", ("boltzmann",)),
    "crossover_rate": ("crossover", tuple(name for name in CROSSOVERS if name != "none")),
    "cuts": ("crossover", ("k-point",)),
    "bias": ("crossover", ("uniform",)),
    "parents": ("crossover", ("multi-parent",)),
    "mutation_size": ("mutation", ("gaussian", "creep")),
}


def with_search_resolved(
    changes: Mapping[str, Any], current: SearchOptions | None = None
) -> dict[str, Any]:
    """`changes`, plus what they imply.

    Naming an operator that the search would ignore picks `ga`, or is an error if the search was
    named too. Moving to or from a preset brings that preset's values, or the defaults.
    """
    before = current or SearchOptions()
    search = changes.get("search", before.search)
    ignored = [
        k for k in changes if k in OPERATOR_OPTIONS and k not in OPTIONS_USED.get(search, ())
    ]
    if ignored and "search" not in changes:
        search = "ga"
    elif ignored and search in SEARCHES:
        flag = ignored[0].replace("_", "-")
        raise BoxCarError(f"the {search} search does not use {flag}; use the ga search")
    if search == before.search:
        return dict(changes)
    undone = {key: getattr(SearchOptions, key) for key in PRESETS.get(before.search, ())}
    return {**undone, **PRESETS.get(search, {}), **changes, "search": search}


def without_effect(names: Iterable[str], options: SearchOptions) -> list[str]:
    """A note for each of these options that only an operator which is not chosen would read."""
    notes = []
    for name in names:
        stage, readers = READ_BY.get(name, ("", ()))
        if name == "boldness" and options.search in OPTIONS_USED:
            stage, readers = READ_BY["mutation_size"]
        if stage and (chosen := getattr(options, stage)) not in readers:
            notes.append(f"{name.replace('_', '-')} has no effect, since the {stage} is {chosen}")
    return notes
