"""Lets an object show itself in a notebook. The API says how, since drawing is far above here."""

from collections.abc import Callable

_html_of: Callable[[object], str] | None = None


def show_with(html_of: Callable[[object], str]) -> None:
    global _html_of
    _html_of = html_of


class ShownInline:
    __slots__ = ()

    def _repr_html_(self) -> str | None:
        return _html_of(self) if _html_of else None
