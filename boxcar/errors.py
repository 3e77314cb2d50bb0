"""The errors that users can cause and cure."""


class BoxCarError(ValueError):
    """Bad input or a fault of the surroundings. The message is one line: the cause and the cure."""


def as_one_line(error: BaseException) -> BoxCarError:
    """For a failure in the background, where nobody would see a traceback."""
    if isinstance(error, BoxCarError):
        return error
    if isinstance(error, OSError) and error.strerror:
        place = f"{error.filename}: " if error.filename else ""
        return BoxCarError(place + error.strerror)
    return BoxCarError(f"unexpected {type(error).__name__}: {error}".splitlines()[0])


def require_between(name: str, value: float, low: float, high: float) -> None:
    """Refuse a number outside [low, high], NaN included."""
    if not low <= value <= high:
        raise BoxCarError(f"{name} must be between {low:,g} and {high:,g}, not {value!s:.20}")
