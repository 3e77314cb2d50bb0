"""A run's champion.json. Nothing that the run did not write itself is ever overwritten."""

from collections.abc import Callable
from dataclasses import replace

from boxcar.errors import BoxCarError
from boxcar.model.car.genome import Genome
from boxcar.model.champion import Champion
from boxcar.storage.champion_file import is_unedited, load_champion, save_champion
from boxcar.storage.documents import NewerFormatError
from boxcar.storage.files import Stamp, explained, free_path, is_present, stamp_of, write_atomic
from boxcar.storage.run_folder import RunFolder

FORMER = "champion-until-"


class RunChampion:
    def __init__(self, folder: RunFolder, was_champion: Callable[[Genome], bool]) -> None:
        self._folder = folder
        self._path = folder.champion
        self._was_champion = was_champion
        self._found: Champion | None = None  # what the file held when it was last looked at
        self._is_ours = False
        self._stamp: Stamp | None = None

    def inspect(self) -> None:
        """Look at the file again if it has changed. Raises NewerFormatError."""
        stamp = stamp_of(self._path)
        if stamp == self._stamp:
            return
        self._found = None
        self._is_ours = False
        try:
            self._found = load_champion(self._path)
            self._is_ours = is_unedited(self._path) and self._was_champion(self._found.genome)
        except NewerFormatError:
            raise
        except BoxCarError:
            pass
        self._stamp = stamp

    def write(self, champion: Champion) -> Champion:
        """Returns the champion under the name that the user has given it, if any."""
        self.inspect()
        found = self._found
        if found and found.genome == champion.genome:
            champion = replace(champion, name=found.name)
            is_same = found.spec == champion.spec and found.stored_result == champion.stored_result
            if self._is_ours and is_same and not champion.nudged:
                return champion  # the file may hold a finish rate, which would be lost
        if is_present(self._path) and not self._is_ours and not self._is_kept_as_former():
            self._set_aside()
        save_champion(champion, self._path)
        self._found = champion
        self._is_ours = True
        self._stamp = stamp_of(self._path)
        return champion

    def has_record_of(self, genome: Genome) -> bool:
        """Whether the file holds this car with the figures that some release measured."""
        self.inspect()
        found = self._found
        return found is not None and found.genome == genome and found.outcome is not None

    def keep_as_former(self, generation: int) -> None:
        """Copy it into the run's folder, with its replay and figures as they were measured."""
        if not self._is_kept_as_former():
            with explained("read", self._path):
                data = self._path.read_bytes()
            write_atomic(free_path(self._folder.path, f"{FORMER}{generation}", ".json"), data)

    def _is_kept_as_former(self) -> bool:
        copies = self._folder.path.glob(f"{FORMER}*.json")
        with explained("read", self._path):
            return any(copy.read_bytes() == self._path.read_bytes() for copy in copies)

    def _set_aside(self) -> None:
        kept = free_path(self._folder.path, "champion as found", ".json")
        with explained("rename", self._path):
            self._path.rename(kept)
        self._folder.warn(
            f"{self._path.name} was edited, or written by an earlier BoxCar; it is kept as {kept}"
        )
