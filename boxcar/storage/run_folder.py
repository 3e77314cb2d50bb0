"""A run's folder on disk."""

from bisect import bisect_right
from contextlib import suppress
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from boxcar.errors import BoxCarError
from boxcar.model.generation import Generation
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track
from boxcar.storage.checkpoint import Checkpoint, StageDocument
from boxcar.storage.documents import NewerFormatError, parse_json
from boxcar.storage.files import (
    FileInUseError,
    about,
    explained,
    is_present,
    newest_first,
    read_text,
    write_atomic,
)
from boxcar.storage.run_history import LOG, TABLE, History
from boxcar.storage.saves_folder import RUN_CHAMPION
from boxcar.storage.track_file import read_track_document, save_track
from boxcar.storage.version1.run import with_named_family, with_tracks_named

NEWEST = "checkpoint.json"
PREVIOUS = "checkpoint.previous.json"
SPARE_TABLE = "history-latest.csv"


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
            for scrap in self.path.rglob(".*.partial.*"):
                scrap.unlink()

    def unlock(self) -> None:
        if self._lock:
            self._lock.release()

    def require_run(self) -> None:
        if not is_run(self.path):
            newest_first(self.path)  # which gives the reason if the folder cannot be read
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
            except NewerFormatError as error:
                raise BoxCarError(f"{self.path / name}: {error}") from None
            except BoxCarError as error:
                complaints.append(f"{name}: {error}")
                continue
            if complaints:
                self.warn(f"using the checkpoint before the newest ({complaints[0]})")
            self._last_good = data
            return checkpoint, self._read_history(checkpoint)
        raise BoxCarError(
            f"{self.path} cannot be opened ({complaints[0]}); "
            f"start afresh with --from {self.champion}"
        )

    def _read_history(self, checkpoint: Checkpoint) -> History:
        name_tracks = partial(self._name_tracks, checkpoint.stages, {})
        count = checkpoint.trainer.generation
        history = History.read(self.path, checkpoint.log, count, name_tracks)
        if lost := history.lost:
            which = ", ".join(map(str, lost[:5]))
            if len(lost) > 5:
                which += f" and {len(lost) - 5:,} more"
            self.warn(
                f"{LOG} is damaged at generation {which}, which cannot be replayed and may cut "
                "family lines short; the rest of the run is whole"
            )
        elif history.altered:
            self.warn(f"{LOG} was edited or damaged, so some of its figures may be wrong")
        return history

    def _name_tracks(
        self,
        stages: list[StageDocument],
        read: dict[int, tuple[Track, ...]],
        generation: Generation,
    ) -> Generation:
        """For a log line from version 1. `read` keeps the stages' tracks between calls."""
        at = bisect_right(stages, generation.number, key=lambda stage: stage.first_generation) - 1
        if at not in read:
            read[at] = self.tracks_of(stages[at])
        period = stages[at].settings.get("new_track_every", 0)
        return with_tracks_named(generation, read[at], period)

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def write_table(self, history: History) -> None:
        """While a spreadsheet holds the table open, a copy beside it is kept up to date."""
        table = history.table()
        spare = self.path / SPARE_TABLE
        try:
            write_atomic(self.path / TABLE, table, patience=0.1)
        except FileInUseError:
            self.warn(f"{TABLE} is open in another program, so new rows go to {SPARE_TABLE}")
            with suppress(FileInUseError):
                write_atomic(spare, table, patience=0)
        else:
            with suppress(OSError):
                spare.unlink()

    def write(self, checkpoint: Checkpoint) -> None:
        data = checkpoint.to_bytes()
        if data != self._last_good:
            write_atomic(self.path / PREVIOUS, self._last_good or data)
        write_atomic(self.path / NEWEST, data)
        self._last_good = data

    def keep_track(self, track: Track) -> str:
        """Runs hold their own copy, so they outlive the user's track file."""
        path = self.track_path(track)
        if not is_present(path):
            save_track(track, path)
        return path.name

    def track_path(self, track: Track) -> Path:
        return self.path / "tracks" / f"{track.digest}.json"

    def tracks_of(self, stage: StageDocument) -> tuple[Track, ...]:
        rotates = bool(stage.settings.get("new_track_every"))
        return tuple(
            generate(Recipe.parse(name)) if ":" in name else self.kept_track(name, rotates)
            for name in stage.tracks
        )

    def kept_track(self, name: str, rotates: bool = False) -> Track:
        path = self.path / "tracks" / Path(name).name
        text = read_text(path)
        with about(path):
            document = read_track_document(parse_json(text))
            track = document.track()
            if rotates:
                track = with_named_family(track, document.recipe)
        if f"{track.digest}.json" != name:
            raise BoxCarError(f"{self.path / 'tracks' / name} is damaged; restore it from a backup")
        return track
