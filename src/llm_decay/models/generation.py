"""How a step puts its chains through a model."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from llm_decay.core.errors import UserError
from llm_decay.core.progress import progress
from llm_decay.core.step import Step
from llm_decay.models.interface import Backend
from llm_decay.models.scheduler import Chain, Scheduler
from llm_decay.models.settings import Generation, LocalModel, Model, ServerModel
from llm_decay.models.store import ReplyStore

T = TypeVar("T")


def open_backend(model: Model, weights: Path | str | None = None) -> Backend:
    """`weights` is a folder or a hub id. For a remote model it is optional, and only its tokenizer is read."""
    if isinstance(model, LocalModel):
        from llm_decay.models.local import LocalBackend

        if weights is None:
            raise UserError("A local model needs its weights. Give a folder or a hub id.")
        return LocalBackend(model, weights)

    if isinstance(model, ServerModel):
        from llm_decay.models.served import ServedBackend

        if weights is None or not Path(weights).exists():
            raise UserError("A served model needs its weights on this machine. Give a folder or a GGUF file.")
        return ServedBackend(model, Path(weights))

    from llm_decay.models.remote import RemoteBackend

    if weights is None:
        return RemoteBackend(model)
    from llm_decay.models.loading import load_tokenizer

    tokenizer = load_tokenizer(weights)
    # Text joins differently inside the server's template, which may save it a token or two.
    return RemoteBackend(model, lambda text: len(tokenizer.tokenize(text.strip())) - 2)


@contextmanager
def running(model: Model, weights: Path | str | None = None) -> Iterator[Backend]:
    """A back end whose server, if it starts one, is stopped on the way out and not only when this process ends."""
    backend = open_backend(model, weights)
    try:
        yield backend
    finally:
        if close := getattr(backend, "close", None):
            close()


def generate(
    chains: Iterable[tuple[str, Chain[T]]],
    replies: int,
    settings: Generation,
    weights: Path | None,
    step: Step,
) -> Iterator[T]:
    """Each chain's result. `replies` is how many there will be if no chain ends early, for the progress bar."""
    with (
        running(settings.model, weights) as backend,
        closing(ReplyStore(step.keep, step.recipe)) as store,
        progress(settings.name, replies, "reply") as bar,
    ):
        scheduler = Scheduler(backend, store, settings.seed, settings.budget, bar.update)
        for _, result in scheduler.run(chains):
            yield result
    step.facts |= backend.facts | scheduler.usage.facts()
    print(f"{settings.name}: {scheduler.usage.facts()}")
