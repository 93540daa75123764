"""Resume state. A checkpoint gets its name only when it is whole."""

import json
import shutil
from pathlib import Path
from typing import Any

from llm_decay.core.files import replace_folder

Curve = list[dict[str, float]]


def _finished(folder: Path) -> list[Path]:
    return sorted(folder.glob("step-*"))


def save_checkpoint(accelerator: Any, folder: Path, curve: Curve) -> None:
    """`curve` has a row per finished step, so it also says where to go on."""
    partial = folder / "partial"
    accelerator.save_state(str(partial), safe_serialization=False)
    accelerator.wait_for_everyone()
    if accelerator.is_main_process:
        (partial / "curve.json").write_text(json.dumps(curve))
        replace_folder(partial, folder / f"step-{len(curve):09}")
        for older in _finished(folder)[:-1]:
            shutil.rmtree(older)
    accelerator.wait_for_everyone()


def load_checkpoint(accelerator: Any, folder: Path) -> Curve:
    """Restore the newest checkpoint, if there is one, and return the curve up to it."""
    if not (found := _finished(folder)):
        return []
    accelerator.load_state(str(found[-1]))
    curve: Curve = json.loads((found[-1] / "curve.json").read_text())
    accelerator.print(f"Resuming after step {len(curve)}.")
    return curve
