"""Chooses where a job computes. Snakemake counts GPUs but assigns none, so jobs claim theirs by lock."""

import os
import time

from filelock import FileLock, Timeout

from llm_decay.errors import UserError
from llm_decay.layout import CACHE
from llm_decay.workflow.environments import visible_gpus

# Held until the process ends.
_claims: list[FileLock] = []


def claim_gpus(wanted: int) -> list[str]:
    """Reserve up to `wanted` GPUs and hide the others from this process. Call it before torch first uses one."""
    visible = visible_gpus()
    # A cluster has already given the job GPUs of its own.
    if _claims or not visible or "SLURM_JOB_ID" in os.environ:
        return visible[:wanted]
    (CACHE / "gpus").mkdir(parents=True, exist_ok=True)
    while True:
        locks = {}
        for device in visible:
            lock = FileLock(CACHE / "gpus" / f"{device}.lock")
            try:
                lock.acquire(blocking=False)
            except Timeout:
                continue
            locks[device] = lock
            if len(locks) == min(wanted, len(visible)):
                _claims.extend(locks.values())
                os.environ["CUDA_VISIBLE_DEVICES"] = ",".join(locks)
                return list(locks)
        for held in locks.values():
            held.release()
        time.sleep(5)


def choose_device(gpus: int = 1) -> str:
    """ "cuda" where a GPU is visible, else "cpu"."""
    claimed = claim_gpus(gpus)
    import torch

    if claimed and torch.version.cuda and not torch.cuda.is_available():
        raise UserError(
            f"A GPU is visible, but torch cannot use it: its driver must support CUDA {torch.version.cuda}. "
            "Update the driver, or set CUDA_VISIBLE_DEVICES to nothing to run on the CPU."
        )
    return "cuda" if torch.cuda.is_available() else "cpu"


def device_name(device: str) -> str:
    """For receipts."""
    import torch

    if device == "cpu":
        return device
    return "cuda: " + ", ".join(torch.cuda.get_device_name(index) for index in range(torch.cuda.device_count()))
