"""Reading with limits and writing without ever leaving half a file."""

import errno
import itertools
import os
import re
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from boxcar.errors import BoxCarError

MAX_FILE_BYTES = 64_000_000
IN_USE_SECONDS = 1.0  # how long to wait for another program to let go of a file
PathLike = str | os.PathLike[str]
Stamp = tuple[int, int]


class FileInUseError(BoxCarError):
    """Windows will not replace a file that any program has open."""


@contextmanager
def explained(verb: str, path: PathLike) -> Iterator[None]:
    """Turn the system's complaints into one line with a cure."""
    if "\0" in str(path):
        raise BoxCarError(f"cannot {verb} {str(path)!r:.80}: a path cannot hold a null character")
    try:
        yield
    except OSError as error:
        raise BoxCarError(f"cannot {verb} {path}: {cause_and_cure(error)}") from None


def cause_and_cure(error: OSError) -> str:
    cures = {
        errno.ENOSPC: "free some disk space and try again",
        errno.EFBIG: "free some disk space and try again",
        errno.EROFS: "use a folder that you can write to",
        errno.EACCES: "check its permissions",
    }
    return f"{error.strerror or error}; {cures.get(error.errno or 0, 'check the path')}"


@contextmanager
def about(path: PathLike) -> Iterator[None]:
    """Name the file in any complaint about its content."""
    try:
        yield
    except BoxCarError as error:
        raise type(error)(f"{path}: {error}") from None


def is_present(path: PathLike) -> bool:
    """Unlike Path.exists, this takes any text, however long."""
    return os.path.lexists(path)


def stamp_of(path: Path) -> Stamp | None:
    """It changes whenever the file does. None if there is no file."""
    if not is_present(path):
        return None
    with explained("read", path):
        status = path.lstat()
    return status.st_mtime_ns, status.st_size


def read_text(path: PathLike, limit: int = MAX_FILE_BYTES) -> str:
    """A file in UTF-8, UTF-16 or Windows-1252 that is neither empty nor over `limit` bytes."""
    from ftfy import guess_bytes  # slow to import, and workers seldom need it

    with explained("read", path), Path(path).open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise BoxCarError(f"{path}: the file is over the limit of {limit / 1e6:g} MB")
    try:
        text = guess_bytes(data)[0].removeprefix("\ufeff")
    except UnicodeDecodeError:
        raise BoxCarError(f"{path}: this UTF-16 text is damaged or cut off") from None
    if "\0" in text:
        raise BoxCarError(f"{path}: this is not text; if it is, save it as UTF-8")
    if not text.strip():
        raise BoxCarError(f"{path}: the file is empty")
    return text


def as_typed(text: str) -> str:
    """With plain line ends, and without the fence of a code block that it was copied from."""
    text = re.sub(r"\r\n?", "\n", text)
    return re.sub(r"(?m)^```\w*$", "", text)


def newest_first(folder: Path) -> list[Path]:
    """What a folder holds, hidden files aside. A folder that is not there holds nothing."""
    with explained("read", folder), suppress(FileNotFoundError, NotADirectoryError):
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
        return sorted(paths, key=lambda path: (-path.lstat().st_mtime, path.name))
    return []


@contextmanager
def replacing(path: Path, patience: float = IN_USE_SECONDS) -> Iterator[Path]:
    """A scratch path to write to, which takes the place of `path` only if all goes well.

    Raises FileInUseError if another program holds `path` for over `patience` seconds.
    """
    scratch = path.with_name(f".{secrets.token_hex(6)}.partial{path.suffix}")
    with explained("write", path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            _replace_when_free(scratch, path, time.monotonic() + patience)
        finally:
            with suppress(OSError):
                scratch.unlink()


def _replace_when_free(scratch: Path, path: Path, deadline: float) -> None:
    while True:
        with suppress(PermissionError):
            scratch.replace(path)
            return
        if time.monotonic() >= deadline:
            raise FileInUseError(
                f"cannot replace {path}: it is read-only, or open in another program; close it"
            )
        time.sleep(0.02)


def write_atomic(path: Path, data: bytes, patience: float = IN_USE_SECONDS) -> None:
    with replacing(path, patience) as scratch:
        scratch.write_bytes(data)


def require_writable(path: Path, overwrite: bool, cure: str = "add --force") -> None:
    """Refuse, before any work is done, an output file that could not or should not be written."""
    with explained("write", path):
        if path.is_dir():
            raise BoxCarError(f"{path} is a folder; name a file")
        if is_present(path) and not overwrite:
            raise BoxCarError(f"{path} already exists; choose another name or {cure}")
        folder = next(parent for parent in path.absolute().parents if is_present(parent))
        # Not TemporaryFile, which on Windows retries a forbidden folder almost for ever.
        probe = folder / f".{secrets.token_hex(6)}.partial.probe"
        probe.touch()
        probe.unlink()


def require_outputs(paths: Mapping[str, Path | None], overwrite: bool) -> None:
    """`require_writable` for each flag's file, if given. No two may be the same file."""
    flags: dict[str, str] = {}
    for flag, path in paths.items():
        if path is None:
            continue
        require_writable(path, overwrite)
        # Windows and macOS ignore letter case.
        first = flags.setdefault(os.path.realpath(path).casefold(), flag)
        if first != flag:
            raise BoxCarError(f"{first} and {flag} both name {path}; give each its own file")


def free_path(folder: Path, name: str, suffix: str = "") -> Path:
    """An unused path in `folder`, named as nearly after any text as is safe on every system."""
    return next(_free_paths(folder, name, suffix))


def new_folder(parent: Path, name: str) -> Path:
    """Like `free_path`, but made at once, so that two programs never get the same."""
    with explained("create a folder in", parent):
        parent.mkdir(parents=True, exist_ok=True)
        while True:
            path = free_path(parent, name)
            with suppress(FileExistsError):
                path.mkdir()
                return path


@contextmanager
def new_file(folder: Path, name: str, suffix: str) -> Iterator[Path]:
    """Like `free_path`, but no other program gets the same path while the block writes to it."""
    with explained("write to", folder):
        folder.mkdir(parents=True, exist_ok=True)
        path = next(path for path in _free_paths(folder, name, suffix) if _claim(path))
    try:
        yield path
    finally:
        with suppress(OSError):
            _claim_on(path).unlink()


def _claim(path: Path) -> bool:
    try:
        _claim_on(path).touch(exist_ok=False)
    except FileExistsError:
        return False
    if is_present(path):  # another has written it, and let go, since we looked
        _claim_on(path).unlink()
        return False
    return True


def _claim_on(path: Path) -> Path:
    """Hidden, so that nothing lists a file before it is whole."""
    return path.with_name(f".{path.name}.partial.claim")


def _free_paths(folder: Path, name: str, suffix: str) -> Iterator[Path]:
    stem = re.sub(r"\W+", "-", name.lower()).strip("-")[:40] or "untitled"
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem):
        stem += "-"
    for count in itertools.count(1):
        path = folder / (f"{stem}{suffix}" if count == 1 else f"{stem}-{count}{suffix}")
        if not is_present(path):
            yield path
