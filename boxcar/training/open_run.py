"""Opens a new or resumed run together with its evaluator."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from boxcar.errors import BoxCarError
from boxcar.parallel.evaluator import Evaluator
from boxcar.parallel.open_evaluator import open_evaluator
from boxcar.training.custom import Custom
from boxcar.training.option_parsing import Options
from boxcar.training.run import Run
from boxcar.training.run_request import make_request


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
        run = stack.enter_context(Run.resume(resume, custom)) if resume else None
        request = make_request(
            options, run.trainer.evaluation if run else None, custom.tracks if custom else None
        )
        evaluator = stack.enter_context(make_evaluator(request.workers, cluster))
        if run:
            run.apply(request)
        else:
            run = stack.enter_context(Run.create(request, out, custom))
        run.warnings.extend(request.notes)
        yield run, evaluator
