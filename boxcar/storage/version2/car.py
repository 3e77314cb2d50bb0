"""Version 2 of champion files and share codes, in which a car's size told its body plan."""

from typing import Any

from boxcar.errors import BoxCarError
from boxcar.storage.checksums import is_sealed, sealed


def upgrade_champion(data: dict[str, Any]) -> dict[str, Any]:
    """The fields of a version 3 file. One that was edited stays unsealed."""
    try:
        plan = _plan_name(data["slots"], len(data["genes"]))
    except (KeyError, TypeError):
        raise BoxCarError("damaged: it has no slots or no genes") from None
    fields = data | {"format": 3, "plan": plan}
    if plan == "wheels-1":
        fields["genes"] = [*data["genes"], 0.5]  # the spare gene of its vector
    return sealed(fields) if is_sealed(data) else fields | {"seal": None}


def upgrade_code(tags: Any) -> dict[str, Any]:
    """The tagged fields of a version 3 code."""
    try:
        return {**tags, "b": _plan_name(len(tags["p"]) // 3 - 8, len(tags["g"]) // 2)}
    except (KeyError, TypeError):
        raise BoxCarError("its parts do not add up; ask for the code again") from None


def _plan_name(slots: int, genes: int) -> str:
    if slots not in range(1, 9):
        raise BoxCarError(f"damaged: a car has 1 to 8 wheel slots, not {slots!r:.20}")
    return "classic" if (slots, genes) == (2, 22) else f"wheels-{int(slots)}"
