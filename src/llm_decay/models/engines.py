"""The servers that a job can start."""

from typing import NamedTuple

# The workflow sets this to the folder that holds the environments.
INSTALLED_IN = "LLM_DECAY_ENVIRONMENTS"


class Engine(NamedTuple):
    program: str
    # scripts/lock_environments.py pins it in the environment, which is a file in envs/.
    version: str
    environment: str
    key_variable: str


ENGINES = {
    "llama.cpp": Engine("llama-server", "9222", "servers/llama-cpp", "LLAMA_API_KEY"),
    "vllm": Engine("vllm", "0.36.0", "servers/vllm-gpu", "VLLM_API_KEY"),
}

_SET_BY = {
    "the workflow": "--host --port --api-key --alias -a --served-model-name",
    "`source`": "--model -m --hf-repo -hf -hfr --model-url -mu --lora --lora-scaled --lora-modules",
    "`quantisation`": "--quantization -q",
    "`dtype`": "--dtype",
    "`context_tokens`": "--ctx-size -c --max-model-len",
    "`slots`": "--parallel -np --max-num-seqs",
}
# With any of these in a model's `arguments`, its receipt would not say what ran.
OWN_OPTIONS = {option: setter for setter, options in _SET_BY.items() for option in options.split()}
