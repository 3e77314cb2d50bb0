"""A task for a driver: a fast truck with a crate, on ground too rough for full throttle."""

from dataclasses import replace

from boxcar.model.car.body_plan import SPOKES, BodyPlan
from boxcar.model.car.genome import Genome
from boxcar.model.champion import Champion
from boxcar.model.colour import pack_colours
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.pedals import pedal_for
from boxcar.model.rules import Rules
from boxcar.model.trace import FRAME_RATE
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe

TRUCK_GENES = (
    0.15, 0.97, 0.17, 0.84, 0.23, 0.49, 0.33, 0.05, 0.27, 0.54, 0.13, 0.97, 1.0, 0.49, 0.13, 0.49,
    0.05, 0.28, 0.55, 0.52, 0.72, 0.55, 0.88, 0.5, 0.5, 0.88, 0.5, 0.5,
    0.3, 0.4, 0.85,
)  # fmt: skip
DELIVERY_GROUND = Recipe("classic", seed="depot", length=150.0, difficulty=0.5)
RIVAL_THROTTLES = {"Steady": 0.6, "Flat out": 1.0}


def delivery(seed: object = DELIVERY_GROUND.seed) -> Champion:
    """The truck with its crate, on the task's track for any seed."""
    paint = pack_colours([(226, 62, 57)] * SPOKES + [(241, 244, 251)] * BodyPlan().slots)
    track = generate(replace(DELIVERY_GROUND, seed=str(seed)))
    truck = Genome.of(BodyPlan(), TRUCK_GENES, paint)
    return Champion("Truck", DriveSpec(truck, track, Rules(cargo="crate")))


def rival_drivers(task: Champion) -> list[Champion]:
    """The same truck at one throttle all the way. Evolved bodies would leave it no chance."""
    frames = round(task.rules.seconds_for(task.track) * FRAME_RATE)
    return [
        Champion(name, task.spec._replace(driver=bytes([pedal_for(throttle)]) * frames))
        for name, throttle in RIVAL_THROTTLES.items()
    ]
