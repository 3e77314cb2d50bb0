"""A track's obstacles during one drive. Only those near the car are simulated."""

import math
from collections.abc import Sequence
from itertools import pairwise

import pymunk

from boxcar.model.geometry import Point
from boxcar.model.track.obstacle_bodies import Assembly, assemblies
from boxcar.model.track.track import Track
from boxcar.physics.attachment import Attachment
from boxcar.physics.car import Car
from boxcar.physics.collisions import GROUND_FILTER
from boxcar.physics.engine import motion
from boxcar.physics.parts.fitted_part import SpaceItem
from boxcar.physics.shapes import shape_for

BEHIND = 3.0  # m; one that is still moving stays in play this much longer, to be out of sight
STILL = 0.05  # m/s
TAUT = 0.2  # a bridge that sags by less than this share of its span pulls hard on its hinges
OBSTACLE_ITERATIONS = 7  # of the solver
TAUT_ITERATIONS = 16


class LiveObstacle:
    """One obstacle's bodies, made when the car first comes near."""

    def __init__(self, assembly: Assembly, world: pymunk.Body) -> None:
        self.left, self.right = assembly.left, assembly.right
        self.is_loose = not assembly.hinges
        self.is_bridge = len(assembly.hinges) > 1
        is_taut = self.is_bridge and _sag(assembly.hinges) < TAUT * (self.right - self.left)
        self.iterations = TAUT_ITERATIONS if is_taut else OBSTACLE_ITERATIONS
        self.speed = 0.0
        self.bodies: dict[int, pymunk.Body] = {}
        self.parts: list[SpaceItem] = []
        self._radius = (assembly.right - assembly.left) * 0.71  # to a crate's corner
        for outline, (x, y, angle), mass, moment, friction, centre in assembly.bodies:
            body = pymunk.Body(mass, moment)
            shape = shape_for(body, outline.corners, outline.radius)
            if centre[0]:
                body.center_of_gravity = centre
            body.angle = angle
            body.position = x, y
            shape.friction = friction
            if self.is_bridge:
                shape.filter = GROUND_FILTER
            self.bodies[outline.part] = body
            self.parts += body, shape
        joined = pairwise([world, *self.bodies.values(), world])
        for hinge, (one, other) in zip(assembly.hinges, joined, strict=False):
            self.parts.append(pymunk.PivotJoint(one, other, hinge))

    def follow(self) -> None:
        """Note where a loose one is, and how far it may get before the next check."""
        [body] = self.bodies.values()
        x, _, vx, vy, spin = motion(body)
        self.speed = math.hypot(vx, vy) + abs(spin) * self._radius
        reach = self._radius + abs(vx) * 0.3
        self.left, self.right = x - reach, x + reach


def _sag(hinges: Sequence[Point]) -> float:
    return (hinges[0][1] + hinges[-1][1]) / 2 - hinges[len(hinges) // 2][1]


class Obstacles(Attachment):
    """Until the car or a moving obstacle can reach one, it stays exactly as the track has it."""

    def __init__(self, car: Car, space: pymunk.Space, track: Track) -> None:
        super().__init__(car, space)
        self._ahead = assemblies(track)
        self._next = 0  # the first of those that has not been met
        self._playing: list[LiveObstacle] = []
        self._paused: list[LiveObstacle] = []  # met before, and out of the space for now
        self._paused_until = -math.inf  # x, from which on none of those is in reach

    def remove(self) -> None:
        for obstacle in self._playing:
            self.space.remove(*reversed(obstacle.parts))

    def top_speed(self) -> float:
        fastest = 0.0
        for obstacle in self._playing:
            if obstacle.is_loose:
                obstacle.follow()
                fastest = max(fastest, obstacle.speed)
        return fastest

    def prepare(self, x: float, reach: float) -> int:
        left = x - reach - 1  # wheels stand out from the car's reach
        right = x + reach + 1
        for obstacle in sorted(self._playing, key=lambda obstacle: obstacle.left):
            # A pile stays in play as a whole, and so does whatever a moving thing may hit.
            if obstacle.is_loose and (obstacle.left < right or obstacle.speed > STILL):
                right = max(right, obstacle.right)
        for obstacle in [o for o in self._playing if not left - BEHIND < o.right or o.left > right]:
            self._pause(obstacle)
        if left < self._paused_until:
            for obstacle in sorted(self._paused, key=lambda obstacle: obstacle.left):
                if obstacle.left < right and left < obstacle.right:
                    right = max(right, obstacle.right if obstacle.is_loose else 0.0)
                    self._paused.remove(obstacle)
                    self._play(obstacle)
        while self._next < len(self._ahead) and self._ahead[self._next].left < right:
            obstacle = LiveObstacle(self._ahead[self._next], self.space.static_body)
            self._next += 1
            right = max(right, obstacle.right if obstacle.is_loose else 0.0)
            self._play(obstacle)
        return max([obstacle.iterations for obstacle in self._playing], default=0)

    def _play(self, obstacle: LiveObstacle) -> None:
        self.space.add(*obstacle.parts)
        self._playing.append(obstacle)
        self.in_play |= obstacle.bodies

    def _pause(self, obstacle: LiveObstacle) -> None:
        self.space.remove(*reversed(obstacle.parts))
        self._playing.remove(obstacle)
        self._paused.append(obstacle)
        self._paused_until = max(self._paused_until, obstacle.right)
        for part in obstacle.bodies:
            del self.in_play[part]
