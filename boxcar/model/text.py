"""Makes users' text safe to show, and counts things in words."""

MAX_NAME_LENGTH = 80


def one_line(text: str) -> str:
    """Users' text without the control characters that could steer a terminal."""
    return "".join(char if char.isprintable() else " " for char in text).strip()


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)
