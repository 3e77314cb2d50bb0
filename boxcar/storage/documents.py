"""What every JSON format shares: a kind, a format version, and one-line complaints."""

import base64
import binascii
import json
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from boxcar.errors import BoxCarError
from boxcar.model.rules import Rules


class NewerFormatError(BoxCarError):
    pass


class Document(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        allow_inf_nan=False,
        ser_json_bytes="hex",
        val_json_bytes="hex",
        defer_build=True,
    )


D = TypeVar("D", bound=Document)


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise BoxCarError(
            f"line {error.lineno}: damaged or cut off, or not JSON ({error.msg.lower()})"
        ) from None
    except RecursionError:
        raise BoxCarError("the JSON is nested too deeply") from None
    except ValueError:
        raise BoxCarError("the JSON holds a number or a character that cannot be read") from None


def require_kind(data: Any, kind: str, newest: int) -> None:
    if not isinstance(data, dict) or data.get("kind") != kind:
        raise BoxCarError(f"this is not a {kind} file")
    require_known_format(data.get("format"), newest)


def require_known_format(version: Any, newest: int) -> None:
    if not isinstance(version, int) or version < 1:
        raise BoxCarError("its format version is missing or damaged")
    if version > newest:
        raise NewerFormatError(f"format {version} is from a newer BoxCar; upgrade to open it")


def upgraded(data: Any, version: int, upgrades: Sequence[Callable[[Any], Any]]) -> Any:
    """In today's form. The first of the `upgrades` turns version 1 into 2, and so on."""
    for upgrade in upgrades[version - 1 :]:
        data = upgrade(data)
    return data


def validate(model: type[D], data: Any) -> D:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise BoxCarError(f"damaged: {first_complaint(error)}") from None


def first_complaint(error: ValidationError) -> str:
    complaint = error.errors(include_url=False)[0]
    if isinstance(cause := complaint.get("ctx", {}).get("error"), BoxCarError):
        return str(cause)
    where = ".".join(map(str, complaint["loc"])).replace("_", "-")
    shown = complaint["input"]
    value = f", not {shown!r:.40}" if isinstance(shown, str | int | float) else ""
    return f"{where}: {complaint['msg'].split(', unable')[0].lower()}{value}"


def inflate(data: bytes, limit: int) -> bytes:
    """Decompress, giving up as soon as the result would pass `limit`."""
    inflater = zlib.decompressobj()
    try:
        raw = inflater.decompress(data, limit + 1)
    except zlib.error:
        raise BoxCarError("its compressed part is damaged") from None
    if len(raw) > limit:
        raise BoxCarError(f"its compressed part inflates past the limit of {limit:,} bytes")
    if not inflater.eof:
        raise BoxCarError("its compressed part is cut off")
    return raw


def from_base64(text: str, altchars: bytes | None = None) -> bytes:
    text = text.rstrip("=")
    try:
        return base64.b64decode(text + "=" * (-len(text) % 4), altchars, validate=True)
    except (binascii.Error, ValueError):
        raise BoxCarError("it is damaged or cut off; copy the whole of it again") from None


def parse_rules(values: Mapping[str, Any]) -> Rules:
    """Rules that are left out have their defaults."""
    if unknown := set(values) - {spec.name for spec in fields(Rules)}:
        raise BoxCarError(
            f"it has an unknown rule, {min(unknown)!r:.40}; upgrade BoxCar to open it"
        )
    return validate(_RulesDocument, {"rules": values}).rules


class _RulesDocument(Document):
    rules: Rules
