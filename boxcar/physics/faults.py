"""The last guard against broken physics, which evolution would otherwise breed for."""

from boxcar.model.car.design import POWER, TRAVEL
from boxcar.model.rules import Rules
from boxcar.physics.car import Car
from boxcar.physics.ground import Ground

TORN = 0.5  # m between a wheel and its axle
ENERGY_SLACK = 3.0  # m of height; covers the hub's offset from the centre of mass


class FaultDetector:
    def __init__(self, car: Car, ground: Ground, rules: Rules, load: float) -> None:
        self._car, self._ground = car, ground
        self._weight = (car.mass + load) * rules.gravity
        self._least_weight = car.least_mass * rules.gravity
        self._half_mass, self._start_y = car.least_mass / 2, car.chassis.position.y

    def has_unearned_energy(self, time: float, y: float, speed: float) -> bool:
        """Whether the chassis has more than the motors and the whole car's drop have made."""
        drop = self._start_y - y + ENERGY_SLACK
        earned = POWER * time + drop * (self._weight if drop > 0 else self._least_weight)
        return not self._half_mass * speed * speed <= earned  # so that NaN is a fault too

    def is_buried_or_torn(self) -> bool:
        for assembly in self._car.attached_wheels():
            offset = (
                self._car.chassis.world_to_local(assembly.body.position) - assembly.wheel.centre
            )
            if not offset.length <= TRAVEL + TORN:
                return True
        return any(self._ground.buries(*body.position) for body in self._car.attached_bodies())
