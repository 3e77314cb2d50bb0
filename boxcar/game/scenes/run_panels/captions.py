"""What the top bar says about the generation on show."""

from boxcar.expedition.run import progress_of
from boxcar.game.scenes.run_panels.viewer import GenerationViewer


def title_of(viewer: GenerationViewer) -> str:
    progress = progress_of(viewer.run_record)
    if progress:
        return str(progress.level_in(viewer.number))
    return f"Generation {viewer.number:,}"


def detail_of(viewer: GenerationViewer, in_turbo: bool = False) -> str:
    run_record = viewer.run_record
    progress = progress_of(run_record)
    if progress:
        facts = [progress.level_in(viewer.number).demand, f"generation {viewer.number:,}"]
    else:
        rules = run_record.stage_in(viewer.number).settings.rules
        facts = [viewer.replay_view.track.title, str(rules)]
    if in_turbo:
        facts.insert(0, f"Turbo is at generation {len(run_record.history):,}")
    return "  ·  ".join(facts)
