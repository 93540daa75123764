"""Checks each model by its back end. Its files are a source, and are checked with the others."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from llm_decay.core.adapters import ADAPTER_CONFIG
from llm_decay.core.errors import UserError
from llm_decay.core.findings import Finding, Level
from llm_decay.core.jobs import Job
from llm_decay.models.server_programs import find_program
from llm_decay.models.settings import ServerModel
from llm_decay.sources.settings import PathSource
from llm_decay.workflow.config import Config
from llm_decay.workflow.doctor.endpoints import check_endpoints
from llm_decay.workflow.due import models_of
from llm_decay.workflow.environments import any_conda, uses_gpus
from llm_decay.workflow.retirement import dated, remedy, retired_in, unanswerable

_MARKS_OF_A_MODEL = ("config.json", ADAPTER_CONFIG, "*.gguf")


def _check_folders(names: list[str], config: Config, offline: bool) -> Iterator[Finding]:
    for name in names:
        source = config.sources[key := str(config.models[name].source)]
        is_folder = isinstance(source, PathSource) and (path := Path(source.path).expanduser()).is_dir()
        if is_folder and not any(any(path.glob(mark)) for mark in _MARKS_OF_A_MODEL):
            text = f"{path} holds no {' or '.join(_MARKS_OF_A_MODEL)}. Set sources.{key}.path to the model's folder."
            yield Finding(Level.STOP, name, text)


def _check_servers(names: list[str], config: Config, offline: bool) -> Iterator[Finding]:
    yield from _check_folders(names, config, offline)
    for name in names:
        model = ServerModel.model_validate(config.models[name])
        if model.program:
            try:
                yield Finding(Level.FINE, name, f"Its server says '{find_program(model)[1]}'.")
            except UserError as error:
                yield Finding(Level.STOP, name, str(error))
        elif model.engine == "vllm" and not uses_gpus():
            yield Finding(Level.WARNING, name, "vLLM needs a GPU. Without one, set `engine: llama.cpp`.")
        elif model.engine == "llama.cpp" and not any_conda():
            yield Finding(Level.STOP, name, "llama-server comes from conda-forge. Install conda, or set `program`.")


# Each is given the names of its back end's models, the config, and whether the network is off limits.
CHECKS: dict[str, Callable[[list[str], Config, bool], Iterable[Finding]]] = {
    "local": _check_folders,
    "remote": check_endpoints,
    "server": _check_servers,
}


def check_models(names: list[str], due: list[Job], config: Config, offline: bool) -> Iterator[Finding]:
    retired = [name for name in names if name in retired_in(config)]
    saved = {name for job in due for name in models_of(job, config)} - set(unanswerable(due, config))
    advice = remedy(retired, config)
    for name in retired:
        if name in saved:
            text = f"Retired. Saved replies still count, and the run stops if it needs a new one. {advice}"
            yield Finding(Level.WARNING, dated(name, config), text, "model")
        else:
            yield Finding(Level.STOP, dated(name, config), f"Retired. {advice}", "model")
    served = [name for name in names if name not in retired]
    for backend in sorted({config.models[name].backend for name in served}):
        own = [name for name in served if config.models[name].backend == backend]
        for finding in CHECKS[backend](own, config, offline):
            yield replace(finding, kind="model") if finding.subject in own else finding
