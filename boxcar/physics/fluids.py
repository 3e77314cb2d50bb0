"""What air and water do to a car, once in every frame."""

import cmath
import math

import pymunk

from boxcar.model.cargo import LOADS
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.fluids import DROWNING_SECONDS, NO_AIR_FROM, THIN_AIR_FROM
from boxcar.model.outcome import Ending
from boxcar.model.trace import FRAME_RATE
from boxcar.model.track.surroundings import surroundings_of
from boxcar.model.track.zones import Wind
from boxcar.physics.attachment import Attachment
from boxcar.physics.car import Car
from boxcar.physics.engine import apply_impulse, pose
from boxcar.physics.measurements import Measurements

WINDAGE = 1.2  # N per (m/s)², for each metre of the height of the chassis, its wheels and its load
HULL_WATER_DRAG = 50.0  # N per (m/s)², for each metre of mean spoke, wholly under
HULL_BUOYANCY = 0.25  # of the car's weight; its panels are an open frame, and keep no water out
PART_REACH = 1.3  # m that a part may stand out beyond the car's reach
DROWNING_FRAMES = round(DROWNING_SECONDS * FRAME_RATE)
RISE_SLACK = 6.0  # m; a part may rise by this much as the car turns, without the hub rising


class Fluids(Attachment):
    """The forces come as one impulse on the chassis.

    Velocities are means over the latest frame. Those at its end would hide the hop that each
    impulse gives a car that it holds up, and a glider would gain energy from that.

    The chassis and its wheels have no drag in still air. So they feel no more than the wind's own
    speed, and a tailwind only until they are as fast as it is.
    """

    def __init__(self, car: Car, space: pymunk.Space, spec: DriveSpec) -> None:
        super().__init__(car, space)
        design = car.design
        self._surroundings = surroundings_of(spec.track)
        x, y, self._angle = pose(car.chassis)
        self._hub = complex(x, y)
        self._place = self._surroundings.at(x)
        self._lowest = y
        self._frames_under = 0
        self._has_drowned = False

        self._hull_radius = sum(math.hypot(*v) for v in design.vertices) / len(design.vertices)
        self._hull_lift = HULL_BUOYANCY * car.mass * spec.rules.gravity
        self._most_damping = car.mounting.most_damping(abs(car.mounting.lever_to((0, 0))))
        self._most_spin_damping = car.chassis.moment * FRAME_RATE / 4
        self._windage = WINDAGE * _height_in_wind(car, spec.rules.cargo)
        self._wet_within = car.reach + PART_REACH + abs(car.mounting.lever_to((0, 0)))
        self._count_parts()

        self._most_lift = self._hull_lift + sum(part.most_lift for part in car.parts)
        winds = [abs(zone.speed) for zone in spec.track.zones if isinstance(zone, Wind)]
        drag = self._windage + self._air_drag + sum(part.most_drag for part in car.parts)
        self._wind_power = drag * max(winds, default=0.0) ** 3

    def after_frame(self, frame: int) -> bool:
        x, y, angle = pose(self.car.chassis)
        hub = complex(x, y)
        velocity = (hub - self._hub) * FRAME_RATE
        turning = (angle - self._angle) * FRAME_RATE
        self._hub = hub
        self._angle = angle
        left, right, wind, level, skyline = self._place
        if not left <= x < right:
            if not math.isfinite(x):
                return False  # the next check calls it a fault
            _, _, wind, level, skyline = self._place = self._surroundings.at(x)
        if self.car.parts_lost != self._parts_lost:
            self._count_parts()

        air = 1.0
        if y - skyline > THIN_AIR_FROM:
            air = max(NO_AIR_FROM - (y - skyline), 0.0) / (NO_AIR_FROM - THIN_AIR_FROM)
        flow = velocity - wind
        damping = self._air_drag * air * abs(flow)
        force = -flow * (damping if damping < self._most_damping else self._most_damping)
        if wind and y > level:
            felt = min(max(-flow.real, min(wind, 0.0)), max(wind, 0.0))
            force += self._windage * air * felt * abs(felt)
        torque = 0.0

        surface = level - y
        pushers = self._in_air
        if surface > -self._wet_within:
            pushers = self._in_water
            hull_force, torque = self._water_on_hull(velocity, turning, surface)
            force += hull_force
        else:
            self._frames_under = 0
        turn = cmath.rect(1, angle)
        spin = complex(0, turning)
        for push in pushers:
            part_force, arm = push(turn, velocity, spin, wind, air, surface)
            force += part_force
            torque += arm.real * part_force.imag - arm.imag * part_force.real
        if force:
            # One force at the right place gives the torque too, which saves a call into pymunk.
            place = hub - 1j * torque / force.conjugate()
            apply_impulse(self.car.chassis, force / FRAME_RATE, place)
        return False

    def after_check(self, frame: int) -> None:
        y = self._hub.imag
        if y < self._lowest:
            self._lowest = y
        self.car.is_borne = self._hangs or self._place.level - y > -self._wet_within

    def revise_ending(self, ending: Ending | None, measured: Measurements) -> Ending | None:
        if ending is Ending.FINISHED:
            return ending
        is_under = self._frames_under > 0
        return Ending.SANK if self._has_drowned or (ending and is_under) else ending

    def most_work(self, seconds: float, drop: float) -> float:
        rise = max(self._hub.imag - self._lowest, 0.0) + RISE_SLACK
        return self._most_lift * rise + self._wind_power * seconds

    def _count_parts(self) -> None:
        parts = self.car.attached_parts()
        self._parts_lost = self.car.parts_lost
        self._in_water = [part.push for part in parts]
        self._in_air = [part.push for part in parts if part.WORKS_IN_AIR]
        self._air_drag = sum(part.air_drag for part in parts)
        self._hangs = any(part.holds_car_up for part in parts)

    def _water_on_hull(
        self, velocity: complex, turning: float, surface: float
    ) -> tuple[complex, float]:
        """Its force and its torque. This is also where the engine drowns."""
        self._frames_under = self._frames_under + 1 if surface > 0 else 0
        if self._frames_under >= DROWNING_FRAMES:
            self._has_drowned = True
        radius = self._hull_radius
        under = (surface + radius) / (2 * radius)
        if under <= 0:
            return 0j, 0.0
        under = min(under, 1.0)
        drag = HULL_WATER_DRAG * radius * under
        damping = min(drag * abs(velocity), self._most_damping)
        spin_damping = min(drag * radius**3 * abs(turning), self._most_spin_damping)
        return 1j * self._hull_lift * under - damping * velocity, -spin_damping * turning


def _height_in_wind(car: Car, cargo: str | None) -> float:
    """In metres, as it stands at the start. Each other part has its own drag."""
    design = car.design
    heights = [y for _, y in design.vertices]
    for wheel in design.wheels:
        heights += [wheel.centre[1] - wheel.size, wheel.centre[1] + wheel.size]
    load = 2 * (LOADS[cargo].half_height + LOADS[cargo].rounding) if cargo else 0.0
    return max(heights) - min(heights) + load
