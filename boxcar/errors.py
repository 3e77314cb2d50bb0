"""The errors that users can cause and cure."""


class BoxCarError(ValueError):
    """Bad input or a fault of the surroundings. The message is one line: the cause and the cure."""


def require_between(name: str, value: float, low: float, high: float) -> None:
    """Refuse a number outside [low, high], NaN included."""
    if not low <= value <= high:
        raise BoxCarError(f"{name} must be between {low:,g} and {high:,g}, not {value!s:.20}")
