"""Training, as a step of the workflow."""

from pathlib import Path

from safetensors.torch import save_model

from llm_decay.arithmetic.datasets import Sets, fingerprint, load_sets
from llm_decay.arithmetic.learner import FromNothing
from llm_decay.arithmetic.loop import Learner, Training
from llm_decay.arithmetic.preparing import EXAMPLES
from llm_decay.arithmetic.recipe import Recipe
from llm_decay.arithmetic.results import write_results
from llm_decay.arithmetic.step_settings import Run
from llm_decay.models.devices import choose_device, device_name
from llm_decay.progress import progress
from llm_decay.provenance.step import Step


def train(examples: Path, settings: Run, step: Step, state: Path | None = None) -> None:
    """Write model.safetensors and the run's tables. Given the state of a run by hand, take it as it stands."""
    sets = load_sets(examples / EXAMPLES)
    run_learner(FromNothing(settings.recipe, sets, choose_device()), settings.recipe, sets, step, state)


def run_learner(learner: Learner, recipe: Recipe, sets: Sets, step: Step, state: Path | None = None) -> None:
    training = Training(learner, recipe, fingerprint(sets), state.parent if state else step.resume)
    if not state:
        with progress(f"{recipe.arm}, seed {recipe.seed}", recipe.training.steps, "step", training.step) as bar:
            training.run(on_step=bar.update)
    training.rewind_to_last_test()
    save_model(learner.model, str(step.out / "model.safetensors"))
    write_results(training, step.out)
    device = training.stretches[-1]["device"] if state else device_name(choose_device())
    samples = training.tested * recipe.training.batch_size
    step.facts |= {"device": device, "samples": samples, "stretches": training.stretches}
