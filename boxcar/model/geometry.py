"""Points in the plane, in metres, with y up."""

Point = tuple[float, float]


def turn(a: Point, b: Point, c: Point) -> float:
    """Positive where the path a, b, c bends left."""
    return (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
