"""A stand-in for nvidia-smi."""

import os


def give_gpus(folder, monkeypatch, count=1, driver="580.65.06", cuda="13.0", mebibytes=81559):
    listed = "".join(f"GPU {index}: Toy (UUID: GPU-{index})\\n" for index in range(count))
    memory = "".join(f"{index}, GPU-{index}, {mebibytes}\\n" for index in range(count))
    (folder / "nvidia-smi").write_text(
        f"""#!/bin/sh
case "$1" in
    -L) printf '{listed}';;
    --query-gpu=driver_version) echo '{driver}';;
    --query-gpu=index,uuid,memory.total) printf '{memory}';;
    *) echo '| NVIDIA-SMI {driver}   Driver Version: {driver}   CUDA Version: {cuda} |';;
esac
"""
    )
    (folder / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    for name in ("CUDA_VISIBLE_DEVICES", "LLM_DECAY_GPUS"):
        monkeypatch.delenv(name, raising=False)
