"""The last guard against broken physics, which evolution would otherwise breed for."""

from collections.abc import Sequence

from boxcar.physics.attachment import Attachment
from boxcar.physics.car import Car
from boxcar.physics.ground import Ground

ENERGY_SLACK = 3.0  # m of height; covers the hub's offset from the centre of mass


class FaultDetector:
    def __init__(self, car: Car, ground: Ground, attachments: Sequence[Attachment]) -> None:
        self._car = car
        self._ground = ground
        self._attachments = attachments
        self._start_y = car.chassis.position.y

    def has_unearned_energy(self, time: float, y: float, speed: float) -> bool:
        """Whether the chassis has more than all that pushes it has declared."""
        drop = self._start_y - y + ENERGY_SLACK
        earned = self._car.most_work(time, drop)
        for attachment in self._attachments:
            earned += attachment.most_work(time, drop)
        kinetic = self._car.least_mass / 2 * speed * speed
        return not kinetic <= earned  # so that NaN is a fault too

    def is_buried_or_torn(self) -> bool:
        if any(part.is_out_of_place() for part in self._car.attached_parts()):
            return True
        return any(self._ground.buries(*body.position) for body in self._car.attached_bodies())
