"""Reading with limits and writing without ever leaving half a file."""

import errno
import itertools
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from boxcar.errors import BoxCarError

MAX_FILE_BYTES = 64_000_000
PathLike = str | os.PathLike[str]


@contextmanager
def explained(verb: str, path: PathLike) -> Iterator[None]:
    """Turn the system's complaints into one line with a cure."""
    if "\0" in str(path):
        raise BoxCarError(f"cannot {verb} {str(path)!r:.80}: a path cannot hold a null character")
    try:
        yield
    except OSError as error:
        cures = {
            errno.ENOSPC: "free some disk space and try again",
            errno.EFBIG: "free some disk space and try again",
            errno.EROFS: "use a folder that you can write to",
            errno.EACCES: "check its permissions",
        }
        cure = cures.get(error.errno or 0, "check the path")
        raise BoxCarError(f"cannot {verb} {path}: {error.strerror or error}; {cure}") from None


@contextmanager
def about(path: PathLike) -> Iterator[None]:
    """Name the file in any complaint about its content."""
    try:
        yield
    except BoxCarError as error:
        raise BoxCarError(f"{path}: {error}") from None


def is_present(path: PathLike) -> bool:
    """Unlike Path.exists, this takes any text, however long."""
    return os.path.lexists(path)


def read_text(path: PathLike, limit: int = MAX_FILE_BYTES) -> str:
    with explained("read", path), Path(path).open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise BoxCarError(f"{path}: the file is over the limit of {limit / 1e6:g} MB")
    text = data.decode("utf-8-sig", errors="replace")
    if "\0" in text:
        raise BoxCarError(f"{path}: this is not UTF-8 text; if it is text, save it as UTF-8")
    if not text.strip():
        raise BoxCarError(f"{path}: the file is empty")
    return text


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path to write to, which takes the place of `path` only if all goes well."""
    scratch = path.with_name(f".{secrets.token_hex(6)}.partial{path.suffix}")
    with explained("write", path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            scratch.replace(path)
        finally:
            with suppress(OSError):
                scratch.unlink()


def write_atomic(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def require_free(path: Path, overwrite: bool, cure: str = "add --force") -> None:
    if is_present(path) and not overwrite:
        raise BoxCarError(f"{path} already exists; choose another name or {cure}")


def free_path(folder: Path, name: str, suffix: str = "") -> Path:
    """An unused path in `folder`, named as nearly after any text as is safe on every system."""
    stem = re.sub(r"\W+", "-", name.lower()).strip("-")[:40] or "untitled"
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem):
        stem += "-"
    stems = itertools.chain([stem], (f"{stem}-{count}" for count in itertools.count(2)))
    return next(path for s in stems if not is_present(path := folder / f"{s}{suffix}"))


def csv_text(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
