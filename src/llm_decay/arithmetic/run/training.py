"""Training, as a step of the workflow."""

from pathlib import Path

from safetensors.torch import save_model

from llm_decay.arithmetic.prepare.datasets import Sets, fingerprint, load_sets
from llm_decay.arithmetic.prepare.draw import EXAMPLES
from llm_decay.arithmetic.run.hyperparameters import Hyperparameters
from llm_decay.arithmetic.run.learner import FromNothing
from llm_decay.arithmetic.run.loop import Learner, Training, Writer
from llm_decay.arithmetic.run.results import write_results, write_transcript
from llm_decay.arithmetic.run.settings import Run
from llm_decay.core.progress import progress
from llm_decay.core.step import Step
from llm_decay.models.devices import choose_device, device_name


def train(examples: Path, settings: Run, step: Step, state: Path | None = None) -> None:
    """Write model.safetensors and the run's tables. Given the state of a run by hand, take it as it stands."""
    sets = load_sets(examples / EXAMPLES)
    run_learner(FromNothing(settings.recipe, sets, choose_device()), settings.recipe, sets, step, state)


def run_learner(learner: Learner, hparams: Hyperparameters, sets: Sets, step: Step, state: Path | None = None) -> None:
    training = Training(learner, hparams, fingerprint(sets), state.parent if state else step.resume)
    if not state:
        with progress(f"{hparams.arm}, seed {hparams.seed}", hparams.training.steps, "step", training.step) as bar:
            training.run(on_step=bar.update)
    training.rewind_to_last_test()
    save_model(learner.model, str(step.out / "model.safetensors"))
    write_results(training, step.out)
    if isinstance(learner, Writer):
        write_transcript(training, sets, step.out)
    device = training.stretches[-1]["device"] if state else device_name(choose_device())
    samples = training.tested * hparams.training.batch_size
    step.facts |= {"device": device, "samples": samples, "stretches": training.stretches}
