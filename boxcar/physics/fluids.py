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
from boxcar.physics.attachment import Attachment
from boxcar.physics.car import Car
from boxcar.physics.engine import RepeatedImpulse, pose
from boxcar.physics.measurements import Measurements
from boxcar.physics.step_size import TERMINAL_SPEED

WINDAGE = 1.2  # N per (m/s)², for each metre of the height of the chassis, its wheels and its load
HULL_WATER_DRAG = 50.0  # N per (m/s)², for each metre of mean spoke, wholly under
HULL_BUOYANCY = 0.25  # of the car's weight; its panels are an open frame, and keep no water out
PART_REACH = 1.3  # m that a part may stand out beyond the car's reach
DROWNING_FRAMES = round(DROWNING_SECONDS * FRAME_RATE)
STEADY_SHARE = 0.05  # of the car's weight; forces that change by less than this are steady
STEADY_FRAMES = 3  # for which steady forces are kept
VIOLENT_KICK = 1.5  # m/s in one frame, at any point of the car
KICKS_FORESEEN = 3
RISE_SLACK = 6.0  # m; a part may rise by this much as the car turns, without the hub rising


class Fluids(Attachment):
    """The forces come as one impulse on the chassis. Working them out takes longer than a frame's
    steps, so while they are steady the same impulse serves for a few frames.

    Velocities are means over the latest frames. Those at their end would hide the hop that each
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

        self._impulse = RepeatedImpulse(car.chassis)
        self._force = 0j  # N
        self._torque = 0.0  # N m
        self._worked_out_in = 0  # a frame
        self._due = 1  # the frame in which they are worked out again
        self._steady_change = STEADY_SHARE * car.mass * spec.rules.gravity

        self._hull_radius = sum(math.hypot(*v) for v in design.vertices) / len(design.vertices)
        self._hull_lift = HULL_BUOYANCY * car.mass * spec.rules.gravity
        self._most_damping = car.mounting.most_damping(abs(car.mounting.lever_to((0, 0))))
        self._most_spin_damping = car.chassis.moment * FRAME_RATE / 4
        self._windage = WINDAGE * _height_in_wind(car, spec.rules.cargo)
        self._wet_within = car.reach + PART_REACH + abs(car.mounting.lever_to((0, 0)))
        self._count_parts()

        # Steps are chosen for a car that gravity speeds up. Air and water can do far more.
        chassis = car.mounting.properties
        self._violent_force = VIOLENT_KICK * FRAME_RATE * chassis.mass
        self._violent_torque = VIOLENT_KICK * FRAME_RATE * chassis.moment / car.reach
        self._flung_speed = 0.0
        self._flung_lately = 0.0  # since the latest check

        self._most_lift = self._hull_lift + sum(part.most_lift for part in car.parts)
        self._wind_work = 0.0  # J

    def after_frame(self, frame: int) -> bool:
        if frame < self._due and self.car.changes == self._changes:
            self._impulse.apply()
            return False
        frames = frame - self._worked_out_in
        self._worked_out_in = frame
        x, y, angle = pose(self.car.chassis)
        if not math.isfinite(x + y + angle):
            return False  # the next check calls it a fault
        hub = complex(x, y)
        velocity = (hub - self._hub) * (FRAME_RATE / frames)
        turning = (angle - self._angle) * (FRAME_RATE / frames)
        self._hub = hub
        self._angle = angle
        if not self._place.left <= x < self._place.right:
            self._place = self._surroundings.at(x)
        if self.car.changes != self._changes:
            self._count_parts()

        turn = cmath.rect(1, angle)
        force, torque = self._push(y, turn, velocity, turning, frames)
        change = abs(force - self._force) + abs(torque - self._torque)
        self._due = frame + (STEADY_FRAMES if change < self._steady_change else 1)
        self._force = force
        self._torque = torque
        self._impulse.set(force / (turn * FRAME_RATE), torque / FRAME_RATE)
        self._impulse.apply()
        if abs(force) < self._violent_force and abs(torque) < self._violent_torque:
            return False
        return self._note_violence(abs(velocity), abs(force), abs(torque))

    def top_speed(self) -> float:
        """How fast a gust or a splash may make any point of the car before the next check."""
        return self._flung_speed

    def after_check(self, frame: int) -> None:
        self._flung_speed = self._flung_lately
        self._flung_lately = 0.0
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
        return self._most_lift * rise + self._wind_work

    def _push(
        self, y: float, turn: complex, velocity: complex, turning: float, frames: int
    ) -> tuple[complex, float]:
        """The force on the whole car, and its torque about the hub."""
        _, _, wind, level, skyline = self._place
        air = 1.0
        if y - skyline > THIN_AIR_FROM:
            air = max(NO_AIR_FROM - (y - skyline), 0.0) / (NO_AIR_FROM - THIN_AIR_FROM)
        flow = velocity - wind
        damping = self._air_drag * air * abs(flow)
        force = -flow * (damping if damping < self._most_damping else self._most_damping)
        torque = 0.0
        if wind:
            # Moving air gives its speed times its force. Whatever else air does is a loss.
            self._wind_work += abs(wind * self._force.real) * frames / FRAME_RATE
            felt = -flow.real / wind  # as a share of the wind
            if felt > 0 and y > level:
                force += self._windage * air * wind * abs(wind) * (felt * felt if felt < 1 else 1)

        surface = level - y
        self._frames_under = self._frames_under + frames if surface > 0 else 0
        if self._frames_under >= DROWNING_FRAMES:
            self._has_drowned = True
        pushers = self._in_air
        if surface > -self._wet_within:
            pushers = self._in_water
            hull_force, torque = self._water_on_hull(velocity, turning, surface)
            force += hull_force
        spin = 1j * turning
        for push in pushers:
            part_force, arm = push(turn, velocity, spin, wind, air, surface, frames)
            force += part_force
            torque += arm.real * part_force.imag - arm.imag * part_force.real
        return force, torque

    def _note_violence(self, speed: float, force: float, torque: float) -> bool:
        """Returns whether the steps have to get shorter at once."""
        chassis = self.car.mounting.properties
        kick = (force / chassis.mass + torque / chassis.moment * self.car.reach) / FRAME_RATE
        flung_speed = min(speed + KICKS_FORESEEN * kick, TERMINAL_SPEED)
        self._flung_lately = max(self._flung_lately, flung_speed)
        if flung_speed <= self._flung_speed:
            return False
        self._flung_speed = flung_speed
        return True

    def _count_parts(self) -> None:
        parts = self.car.attached_parts()
        self._changes = self.car.changes
        self._in_water = [part.push for part in parts]
        self._in_air = [part.push for part in parts if part.WORKS_IN_AIR]
        self._air_drag = sum(part.air_drag for part in parts)
        self._hangs = any(part.holds_car_up for part in parts)

    def _water_on_hull(
        self, velocity: complex, turning: float, surface: float
    ) -> tuple[complex, float]:
        """Its force and its torque."""
        radius = self._hull_radius
        under = (surface + radius) / (2 * radius)
        if under <= 0:
            return 0j, 0.0
        if under > 1:
            under = 1.0
        drag = HULL_WATER_DRAG * radius * under
        damping = drag * abs(velocity)
        if damping > self._most_damping:
            damping = self._most_damping
        spin_damping = drag * radius * radius * radius * abs(turning)
        if spin_damping > self._most_spin_damping:
            spin_damping = self._most_spin_damping
        return 1j * self._hull_lift * under - damping * velocity, -spin_damping * turning


def _height_in_wind(car: Car, cargo: str | None) -> float:
    """In metres, as it stands at the start. Each other part has its own drag."""
    design = car.design
    heights = [y for _, y in design.vertices]
    for wheel in design.wheels:
        heights += [wheel.centre[1] - wheel.size, wheel.centre[1] + wheel.size]
    load = 2 * (LOADS[cargo].half_height + LOADS[cargo].rounding) if cargo else 0.0
    return max(heights) - min(heights) + load
