"""A configured pymunk space, and the one place that reaches past pymunk's public API."""

import math
import platform
import zlib
from array import array
from collections.abc import Callable, Sequence
from functools import partial

import pymunk
from pymunk import batch
from pymunk._chipmunk_cffi import ffi, lib

from boxcar.model.champion import Engine
from boxcar.model.rules import RULES_VERSION
from boxcar.model.trace import FRAME_RATE

LONGEST_STEP = 1 / (2 * FRAME_RATE)
ITERATIONS = 5
CRASH_ITERATIONS = 12  # while a car nears the ground very fast, or where it may get wedged

FrameHook = Callable[[int], bool]

_step = lib.cpSpaceStep
# When the step's length changes, pymunk rescales the impulses that it reuses but not its
# record of them, which flings a car that has just crashed. Setting it first prevents that.
_set_step_length = lib.cpSpaceSetCurrentTimeStep


def _maths_fingerprint() -> str:
    """The C library rounds differently from version to version, and with or without FMA."""
    xs = [0.00731 * step for step in range(1, 4001)]
    results = array("d", (f(x) for f in (math.sin, math.cos, math.exp, math.tan) for x in xs))
    results.extend(f(x, 0.37) for f in (math.pow, math.atan2) for x in xs)
    return f"{zlib.crc32(results):08x}"


THIS_ENGINE = Engine(
    rules_version=RULES_VERSION,
    pymunk=pymunk.version,
    platform=f"{platform.system()}-{platform.machine()}",
    maths=_maths_fingerprint(),
)


def new_space() -> pymunk.Space:
    space = pymunk.Space()
    space.solver_mode = pymunk.SolverMode.BASELINE
    space.iterations = ITERATIONS
    space.collision_slop = 0.005  # the default is 10 cm, which snags on every joint
    return space


def advance(space: pymunk.Space, step: float, count: int) -> None:
    """`Space.step` `count` times, without its Python bookkeeping, which costs a third of a step."""
    handle = space._space
    _set_step_length(handle, step)
    for _ in range(count):
        _step(handle, step)


def advance_frames(
    space: pymunk.Space, step: float, steps: int, frames: range, hooks: Sequence[FrameHook]
) -> tuple[int, bool]:
    """Like `advance` for frames of `steps` each, calling every hook after every frame.

    It stops after a frame for which a hook returns True. Returns the last frame that was
    stepped, and whether it stopped for that reason.
    """
    handle = space._space
    _set_step_length(handle, step)
    each_step = range(steps)
    is_interrupted = False
    for frame in frames:
        for _ in each_step:
            _step(handle, step)
        for hook in hooks:
            if hook(frame):
                is_interrupted = True
        if is_interrupted:
            break
    return frame, is_interrupted


class RepeatedImpulse:
    """An impulse in a body's own frame, converted for pymunk once however often it is applied."""

    def __init__(self, body: pymunk.Body) -> None:
        self._vectors = ffi.new("cpVect[2]")
        self._impulse, self._point = self._vectors
        # It is called in every frame, so it goes straight to pymunk.
        self.apply: Callable[[], None] = partial(
            lib.cpBodyApplyImpulseAtLocalPoint, body._body, self._impulse, self._point
        )

    def set(self, impulse: complex, turning: float) -> None:
        """In N s, and N m s about the body's origin. With no impulse there is no turning."""
        # One push at the right point turns the body too, which saves a call into pymunk.
        point = -1j * turning / impulse.conjugate() if impulse else 0j
        self._impulse.x, self._impulse.y = impulse.real, impulse.imag
        self._point.x, self._point.y = point.real, point.imag


def spin_of(body: pymunk.Body) -> float:
    return lib.cpBodyGetAngularVelocity(body._body)  # type: ignore[no-any-return]


def set_spin(body: pymunk.Body, spin: float) -> None:
    lib.cpBodySetAngularVelocity(body._body, spin)


def velocity(body: pymunk.Body) -> complex:
    vector = lib.cpBodyGetVelocity(body._body)
    return complex(vector.x, vector.y)


def motion(body: pymunk.Body) -> tuple[float, float, float, float, float]:
    """x, y, their rates and the spin, at a third of the cost of the three properties."""
    handle = body._body
    place = lib.cpBodyGetPosition(handle)
    rate = lib.cpBodyGetVelocity(handle)
    return place.x, place.y, rate.x, rate.y, lib.cpBodyGetAngularVelocity(handle)


def tidy(space: pymunk.Space) -> None:
    """Do the bookkeeping that `advance` skips, or the space would keep every removed shape."""
    space.step(0)


def position(body: pymunk.Body) -> tuple[float, float]:
    vector = lib.cpBodyGetPosition(body._body)
    return vector.x, vector.y


def pose(body: pymunk.Body) -> tuple[float, float, float]:
    vector = lib.cpBodyGetPosition(body._body)
    return vector.x, vector.y, lib.cpBodyGetAngle(body._body)


def touches(body: pymunk.Body) -> bool:
    contacts: list[None] = []
    body.each_arbiter(lambda _arbiter: contacts.append(None))
    return bool(contacts)


def closing_speed(arbiter: pymunk.Arbiter, at_centre: bool) -> float:
    """How fast the first body, at its centre or at the contact, moves into the second."""
    handle = arbiter._arbiter
    bodies = ffi.new("cpBody *[2]")
    lib.cpArbiterGetBodies(handle, bodies, bodies + 1)
    point = lib.cpArbiterGetPointA(handle, 0)
    normal = lib.cpArbiterGetNormal(handle)
    at = lib.cpBodyGetVelocityAtWorldPoint
    one = lib.cpBodyGetVelocity(bodies[0]) if at_centre else at(bodies[0], point)
    other = at(bodies[1], point)
    return float((one.x - other.x) * normal.x + (one.y - other.y) * normal.y)


class ContactImpulses:
    """Reads those of a whole space in one call, where `each_arbiter` calls back for each."""

    def __init__(self, space: pymunk.Space) -> None:
        self._space = space
        self._buffer = batch.Buffer()

    def upper_bound(self) -> float:
        """On the sum of their sizes."""
        self._buffer.clear()
        batch.get_space_arbiters(self._space, batch.ArbiterFields.TOTAL_IMPULSE, self._buffer)
        return sum(map(abs, memoryview(self._buffer.float_buf()).cast("d")))
