"""A run's folder on disk."""

from pathlib import Path

from filelock import FileLock, Timeout

from boxcar.errors import BoxCarError
from boxcar.model.track import Track
from boxcar.storage.checkpoint import Checkpoint
from boxcar.storage.documents import NewerFormatError
from boxcar.storage.files import explained, is_present, write_atomic
from boxcar.storage.history import LOG, TABLE, History
from boxcar.storage.library import RUN_CHAMPION
from boxcar.storage.tracks import load_track, save_track

NEWEST, PREVIOUS = "checkpoint.json", "checkpoint.previous.json"


def is_run(path: str | Path) -> bool:
    return any(is_present(Path(path) / name) for name in (NEWEST, PREVIOUS))


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.champion = path / RUN_CHAMPION
        self.warnings: list[str] = []
        self._lock: FileLock | None = None
        self._last_good: bytes | None = None

    def create(self) -> None:
        with explained("create", self.path):
            self.path.mkdir(parents=True, exist_ok=True)
        self.lock()
        if is_run(self.path) or any(is_present(self.path / n) for n in (RUN_CHAMPION, TABLE, LOG)):
            self.unlock()
            raise BoxCarError(
                f"{self.path} already holds a run; continue it with --resume, or pick a new --out"
            )

    def lock(self) -> None:
        """The system frees the lock when a process dies, so none is ever stale."""
        with explained("write to", self.path):
            try:
                self._lock = FileLock(self.path / ".lock", blocking=False, thread_local=False)
                self._lock.acquire()
            except Timeout:
                raise BoxCarError(
                    f"{self.path} is in use by another BoxCar; stop that one, or wait for it"
                ) from None
            for scrap in self.path.glob(".*.partial.*"):
                scrap.unlink()

    def unlock(self) -> None:
        if self._lock:
            self._lock.release()

    def require_run(self) -> None:
        if not is_run(self.path):
            raise BoxCarError(f"{self.path} holds no run; give the folder that train printed")

    def read(self) -> tuple[Checkpoint, History]:
        """The newest checkpoint that is whole, with the history up to it."""
        self.require_run()
        complaints = []
        for name in (NEWEST, PREVIOUS):
            try:
                with explained("read", name):
                    data = (self.path / name).read_bytes()
                checkpoint = Checkpoint.from_bytes(data)
                history = History.read(self.path, checkpoint.log)
            except NewerFormatError as error:
                raise BoxCarError(f"{self.path / name}: {error}") from None
            except BoxCarError as error:
                complaints.append(f"{name}: {error}")
                continue
            if complaints:
                self.warnings.append(f"using the checkpoint before the newest ({complaints[0]})")
            self._last_good = data
            return checkpoint, history
        raise BoxCarError(
            f"{self.path} cannot be opened ({complaints[0]}); "
            f"start afresh with --from {self.champion}"
        )

    def write(self, checkpoint: Checkpoint) -> None:
        data = checkpoint.to_bytes()
        if data != self._last_good:
            write_atomic(self.path / PREVIOUS, self._last_good or data)
        write_atomic(self.path / NEWEST, data)
        self._last_good = data

    def keep_track(self, track: Track) -> str:
        """Runs hold their own copy, so they outlive the user's track file."""
        path = self.path / "tracks" / f"{track.digest}.json"
        if not is_present(path):
            save_track(track, path)
        return path.name

    def kept_track(self, name: str) -> Track:
        track = load_track(self.path / "tracks" / Path(name).name)
        if f"{track.digest}.json" != name:
            raise BoxCarError(f"{self.path / 'tracks' / name} is damaged; restore it from a backup")
        return track
