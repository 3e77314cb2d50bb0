"""Seeded cars and conditions that are hard on the physics."""

from dataclasses import replace

import numpy as np

from boxcar.model.car.body_plan import CLASSIC, BodyPlan
from boxcar.model.car.design import develop
from boxcar.model.car.genome import encode
from boxcar.model.cargo import LOADS
from boxcar.model.rules import EARTH, MAX_GRAVITY, MIN_GRAVITY, Rules
from boxcar.model.track.families import FAMILIES
from boxcar.model.track.generator import generate
from boxcar.model.track.obstacles import Obstacle
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track
from boxcar.model.track.zones import STRONGEST_WIND, Water, Wind
from boxcar.search.gene_layout import reflect
from boxcar.storage.champion_file import load_champion
from boxcar.storage.saves_folder import shipped

PLANS = (BodyPlan(), BodyPlan(8), BodyPlan(1), CLASSIC)
MACHINE_PLANS = tuple(BodyPlan(slots, extras=True) for slots in (4, 4, 1, 8))
WHEELED_FAMILIES = [name for name, family in FAMILIES.items() if family.needs == "none"]


def hostile_tracks():
    """What users draw: a long drop at a wall, needles, an overhang, a wedge, fine noise."""
    noise = np.random.default_rng(0).normal(0, 0.01, 1500)
    needles = [p for x in range(8, 60, 4) for p in ((x, 0), (x + 0.02, 0.5), (x + 0.04, 0))]
    shapes = {
        "drop": [(0, 0), (5, 0), (5, -400), (300, -400), (300, -200), (320, -200)],
        "chute": [(0, 0), (300, -300), (330, -300), (330, -100), (330.05, -100), (330.05, -300)],
        "needles": [(0, 0), *needles, (70, 0)],
        "overhang": [(0, 0), (40, -20), (60, -20), (50, -17), (51, -16), (90, -16)],
        "crevice": [(0, 0), (20, -5), (22, -25), (24, -5), (40, -5)],
        "noise": np.column_stack([np.arange(1500) * 0.04, noise - np.arange(1500) * 0.01]),
    }
    wedge = Track.of("wedge", [(0, 0), (60, -6)], roofs=[[(10, 3), (60, -6)]])
    return [*(Track.of(name, points) for name, points in shapes.items()), wedge]


def cluttered_tracks():
    """What users place: a long slack bridge, a tower, things on a slope and against a wall."""
    flat, slope = [(0, 0), (90, 0)], [(0, 0), (10, 0), (60, -25), (80, -25), (80, -20), (90, -20)]
    span = [(0, 0), (25, -5), (41, -3), (70, -3)]
    tower = [Obstacle.of("crate", 30, size) for size in (2.5, 1.5, 1, 0.5)]
    rolling = [
        Obstacle.of(kind, 12 + 4 * n, 0.5 + n / 3)
        for n, kind in enumerate(["log", "boulder", "crate"] * 2)
    ]
    return [
        Track.of("slack", span, gaps=[1], obstacles=[Obstacle.of("bridge", 30, 5)]),
        Track.of("taut", span, gaps=[1], obstacles=[Obstacle.of("bridge", 30, 0.3)]),
        Track.of(
            "tower",
            flat,
            obstacles=[*tower, Obstacle.of("log", 15, 0.5), Obstacle.of("seesaw", 60, 4)],
        ),
        Track.of("avalanche", slope, obstacles=[*rolling, Obstacle.of("seesaw", 70, 14)]),
    ]


def wet_and_windy_tracks():
    """What users draw: a dive into a pool, a flooded gap and tunnel, storms that turn about."""
    flat = [(0, 0), (150, 0)]
    storms = [Wind(x, x + 10, STRONGEST_WIND * (-1) ** (x // 10)) for x in range(0, 150, 10)]
    dive = [(0, 0), (5, 0), (5, -120), (90, -120)]
    gap = [(0, 0), (8, 0), (40, 0), (60, 0)]
    cave = [(0, 0), (10, -4), (60, -4), (70, 0)]
    return [
        Track.of("storms", flat, zones=storms),
        Track.of("tailwind", [*flat, (150, 30), (160, 30)], zones=[Wind(-20, 160, STRONGEST_WIND)]),
        Track.of("dive", dive, zones=[Water(5, 90, -100), Wind(0, 90, 10)]),
        Track.of("flooded gap", gap, gaps=[1], zones=[Water(8, 40, -1)]),
        Track.of("cave", cave, roofs=[[(15, 4), (55, -0.5)]], zones=[Water(0, 70, -1)]),
        Track.of("wall of water", flat, zones=[Water(20, 60, 6)]),
    ]


def evolved_genes(machines=False):
    """Of the shipped champions with wheels alone, or of those with other parts."""
    genomes = [load_champion(path).genome for path in shipped().values()]
    return [genome.genes for genome in genomes if genome.plan.extras == machines]


def hard_design(rng, plans, evolved):
    """Random, extreme, or near the evolved genes."""
    plan = plans[rng.integers(len(plans))]
    kind = rng.random()
    genes = rng.random(plan.size)
    if kind < 0.2:
        genes = genes.round()
    elif kind < 0.4:
        genes = np.where(rng.random(plan.size) < 0.6, genes.round(), genes)
    elif kind < 0.6:
        parent = evolved[rng.integers(len(evolved))]
        plan = BodyPlan.of_vector(len(parent))
        genes = reflect(rng.normal(parent, 0.01))
    return develop(plan, encode(genes))


def hard_rules(rng):
    gravity = rng.choice([MIN_GRAVITY, EARTH, EARTH, MAX_GRAVITY])
    return Rules(float(gravity), 45, breakable=bool(rng.random() < 0.1))


def machine_ordeals(seed, count, evolved):
    """Like `ordeals`, for cars with every kind of part, mostly in water or wind."""
    rng = np.random.default_rng(seed)
    families = [name for name in FAMILIES if name not in WHEELED_FAMILIES] * 2
    families += ["classic", "tunnel", "jumps", "stairs", "junkyard"]
    tracks = [generate(Recipe(family, str(seed))) for family in families]
    tracks += wet_and_windy_tracks() + hostile_tracks()
    for _ in range(count):
        design = hard_design(rng, MACHINE_PLANS, evolved)
        rules = replace(hard_rules(rng), time_limit=25)
        if rng.random() < 0.1:
            rules = replace(rules, cargo=list(LOADS)[rng.integers(len(LOADS))])
        yield design, tracks[rng.integers(len(tracks))], rules, rng.uniform(-0.25, 0.25)


def ordeals(seed, count, evolved, moving=False):
    """Designs with a track, rules and nudge: random, extreme, and near the evolved genes.

    With `moving`, every drive has cargo or obstacles, and otherwise none does.
    """
    rng = np.random.default_rng(seed)
    tracks = [generate(Recipe(family, str(seed))) for family in WHEELED_FAMILIES] + hostile_tracks()
    tracks = [track for track in tracks if not track.obstacles]
    cluttered = [generate(Recipe(name, str(seed))) for name in ("bridges", "junkyard")] * 2
    cluttered += cluttered_tracks()
    for _ in range(count):
        design = hard_design(rng, PLANS, evolved)
        rules = hard_rules(rng)
        track = tracks[rng.integers(len(tracks))]
        if moving and rng.random() < 0.5:
            track = cluttered[rng.integers(len(cluttered))]
        if moving and (not track.obstacles or rng.random() < 0.2):
            rules = replace(rules, cargo=list(LOADS)[rng.integers(len(LOADS))])
        yield design, track, rules, rng.uniform(-0.25, 0.25)
