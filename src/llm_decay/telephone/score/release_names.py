"""The release's names for its runs, and the arms that they are."""

from typing import Any

_TEMPERATURE = 0.8
_TUNED = {"Meta-Llama-3-70B-Base": "Meta-Llama-3-70B-Instruct", "Mixtral-8x7B-Base-v0.1": "Mixtral-8x7B-Instruct-v0.1"}


def arm_of(run: str) -> dict[str, Any]:
    model, _, temperature = run.partition("_Temp")
    if temperature:
        return {"model": model, "experiment": "temperature", "arm": temperature, "temperature": float(temperature)}
    if run in _TUNED:
        return {"model": _TUNED[run], "experiment": "base", "arm": run, "temperature": _TEMPERATURE}
    return {"model": run, "experiment": "main", "arm": "main", "temperature": _TEMPERATURE}


def run_of(model: str, experiment: str, arm: str) -> str:
    return {"main": model, "temperature": f"{model}_Temp{arm}", "base": arm}[experiment]
