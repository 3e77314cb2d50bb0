"""Lets an object show itself in a notebook."""

from importlib import import_module


class ShownInline:
    """`export/notebook.py` does the drawing. It is loaded by name, so only notebooks pay for it."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return str(import_module("boxcar.export.notebook").html_of(self))
