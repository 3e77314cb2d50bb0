"""Creates, resumes and reads runs."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from boxcar.errors import BoxCarError
from boxcar.expedition.expedition import Expedition
from boxcar.expedition.request import ExpeditionRequest
from boxcar.expedition.run import ExpeditionRecord, ExpeditionRun
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.parallel.evaluator import Evaluator
from boxcar.parallel.open_evaluator import open_evaluator
from boxcar.runs.requests import request_for
from boxcar.storage.checkpoint import Checkpoint
from boxcar.storage.documents import validate
from boxcar.storage.files import about, new_folder
from boxcar.storage.run_folder import RunFolder
from boxcar.storage.run_history import History
from boxcar.storage.saves_folder import RUNS
from boxcar.storage.share_code import encode_spec
from boxcar.training.custom import Custom
from boxcar.training.option_parsing import Options, build_from
from boxcar.training.run import Run
from boxcar.training.run_progress import limits_to_use
from boxcar.training.run_record import RunRecord
from boxcar.training.run_request import Request
from boxcar.training.settings import Limits
from boxcar.training.stage import TrackMaker
from boxcar.training.stages import Stages
from boxcar.training.trainer import Trainer


@contextmanager
def open_run(
    options: Options,
    out: Path | None = None,
    resume: Path | None = None,
    custom: Custom | None = None,
    cluster: str | None = None,
    make_evaluator: Callable[[int | None, str | None], Evaluator] = open_evaluator,
) -> Iterator[tuple[Run, Evaluator]]:
    """Everything that can be refused is refused before a new run's folder is made."""
    if out and resume and out.resolve() != resume.resolve():
        raise BoxCarError("a resumed run stays in its folder; give either --resume or --out")
    with ExitStack() as stack:
        run = stack.enter_context(resume_run(resume, custom)) if resume else None
        request = request_for(options, run, custom.tracks if custom else None)
        evaluator = stack.enter_context(make_evaluator(request.workers, cluster))
        if run:
            run.apply(request)
        else:
            run = stack.enter_context(create_run(request, out, custom))
        run.warnings.extend(request.notes)
        yield run, evaluator


def create_run(request: Request, out: Path | None = None, custom: Custom | None = None) -> Run:
    """Raises BoxCarError if the folder holds a run, is in use or cannot be written."""
    trainer = request.trainer(custom)
    folder = RunFolder(out or new_folder(RUNS, _folder_name(request)))
    run_record = RunRecord(
        folder=folder,
        history=History(folder.path),
        stages=trainer.stages,
        founders=[encode_spec(DriveSpec(car, generate(Recipe()))) for car in request.founders],
        is_repeatable=not trainer.custom.names,
        custom=trainer.custom.names,
    )
    if isinstance(request, ExpeditionRequest):
        run_record = ExpeditionRecord(**vars(run_record), expedition=Expedition.begin(request.word))
    folder.create()
    with _unlocked_on_failure(folder):
        run = _live(run_record, trainer, limits_to_use(trainer, request.limits))
        run.save()
    return run


def resume_run(path: Path, custom: Custom | None = None) -> Run:
    """Raises BoxCarError if there is no run, or it is in use or from a newer BoxCar."""
    custom = custom or Custom()
    folder = RunFolder(path)
    folder.require_run()
    folder.lock()
    with _unlocked_on_failure(folder):
        checkpoint, history = folder.read()
        if custom.names != checkpoint.custom:
            used = ", ".join(checkpoint.custom) or "functions: none"
            raise BoxCarError(f"{path} needs the same custom {used}; resume it as it was begun")
        run_record = _stored(folder, checkpoint, history, custom.tracks)
        trainer = Trainer(run_record.stages, custom)
        run = _live(run_record, trainer, build_from(Limits, checkpoint.limits))
        run.take_up(checkpoint)
    return run


def read_run(path: Path) -> RunRecord:
    """Safe while another process is training the run."""
    folder = RunFolder(path)
    checkpoint, history = folder.read()
    return _stored(folder, checkpoint, history, None)


def _stored(
    folder: RunFolder, checkpoint: Checkpoint, history: History, make_track: TrackMaker | None
) -> RunRecord:
    run_record = RunRecord(
        folder=folder,
        history=history,
        stages=Stages.stored(checkpoint.stages, folder, "tracks" in checkpoint.custom, make_track),
        founders=checkpoint.founders,
        is_repeatable=checkpoint.is_repeatable,
        custom=checkpoint.custom,
    )
    if checkpoint.game is None:
        return run_record
    with about(folder.path):
        expedition = validate(Expedition, checkpoint.game)
    return ExpeditionRecord(**vars(run_record), expedition=expedition)


def _live(run_record: RunRecord, trainer: Trainer, limits: Limits) -> Run:
    if isinstance(run_record, ExpeditionRecord):
        return ExpeditionRun(run_record, trainer, limits)
    return Run(run_record, trainer, limits)


def _folder_name(request: Request) -> str:
    if isinstance(request, ExpeditionRequest):
        return f"expedition {request.word}"
    home = request.stage.home
    return f"{home.family or Path(home.name).stem}-{request.stage.settings.seed}"


@contextmanager
def _unlocked_on_failure(folder: RunFolder) -> Iterator[None]:
    try:
        yield
    except BaseException:
        folder.unlock()
        raise
