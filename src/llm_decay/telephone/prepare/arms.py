"""Turns the config's main run and side experiments into arms."""

from collections.abc import Iterator

from llm_decay.telephone.run.settings import Arm
from llm_decay.telephone.settings import Telephone

# Experiment: its table and figure.
SIDE_TABLES = {
    "temperature": "temperatures",
    "base": "base",
    "texts": "more_texts",
    "wording": "wording",
    "freedom": "freedom",
    "mixed": "mixed",
}


def arms_of(study: Telephone, writer: str) -> list[Arm]:
    """Every arm in which this model writes alone."""
    tasks = _instructions(study)
    own = list(_own_arms(study, writer)) if writer in study.models else []
    tuned = [model for model, base in study.base_pairs().items() if base == writer]
    cap = study.experiments.base_paragraph_tokens
    bases = [Arm(model=one, experiment="base", name=writer, instructions=tasks, paragraph_tokens=cap) for one in tuned]
    return _on_fewer(study, own + bases)


def mixed_arms(study: Telephone, pair: tuple[str, str]) -> list[Arm]:
    arms = [
        Arm(model=first, experiment="mixed", name=second, instructions=_instructions(study))
        for first, second in (pair, pair[::-1])
    ]
    return _on_fewer(study, arms)


def _on_fewer(study: Telephone, arms: list[Arm]) -> list[Arm]:
    counts = {str(name): count for name, count in study.experiments.starts.items()}
    return [arm.model_copy(update={"starts": counts.get(arm.experiment, arm.starts)}) for arm in arms]


def _instructions(study: Telephone) -> dict[str, str]:
    return {task: study.instructions[task] for task in study.tasks}


def _own_arms(study: Telephone, model: str) -> Iterator[Arm]:
    side, tasks = study.experiments, _instructions(study)
    yield Arm(model=model, instructions=tasks)
    if model in side.temperature.models:
        for value in side.temperature.temperatures:
            if value != study.sampling.temperature:
                yield Arm(
                    model=model, experiment="temperature", name=f"{value:g}", instructions=tasks, temperature=value
                )
    if model in side.texts.models:
        yield Arm(model=model, experiment="texts", name="more", instructions=tasks)
    if model in side.wording.models:
        others = {task: side.wording.instructions.get(task, []) for task in tasks}
        for index in range(max(map(len, others.values()))):
            worded = {task: wordings[index] for task, wordings in others.items() if index < len(wordings)}
            yield Arm(model=model, experiment="wording", name=str(index + 1), instructions=worded)
    if model in side.freedom.models:
        task = side.freedom.task
        for level, clause in enumerate(side.freedom.clauses, start=1):
            worded = {task: f"{study.instructions[task]} {clause}"}
            yield Arm(model=model, experiment="freedom", name=str(level), instructions=worded)
    if (more := side.repeats) and model in more.models:
        yield Arm(
            model=model, experiment="repeats", name="more", instructions=tasks, starts=more.starts, repeats=more.repeats
        )
    if (long := side.long) and model in long.models:
        size = {"starts": long.starts, "repeats": 1, "generations": long.generations}
        yield Arm.model_validate({"model": model, "experiment": "long", "name": "long", "instructions": tasks, **size})
