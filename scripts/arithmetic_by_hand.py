"""Train one arm of the arithmetic study without the workflow. It needs only torch, NumPy and PyYAML."""

import argparse
import math
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "src"))

from llm_decay.core.errors import UserError

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arm", help="a name under arithmetic.arms, such as reversed or sorting")
    parser.add_argument("--scale", default="gpu", help="default: gpu")
    parser.add_argument("--seed", type=int, help="default: the scale's first")
    parser.add_argument("--configfile", type=Path, help="your own changes to the config")
    parser.add_argument("--minutes", type=float, default=math.inf, help="stop after training for this long")
    parser.add_argument("--out", type=Path, default=Path("results", "by-hand"), help="default: results/by-hand")
    given = parser.parse_args()
    if not given.minutes > 0:
        parser.error("--minutes must be above 0")

    from llm_decay.arithmetic.run.by_hand import load_hyperparameters, train_slice

    try:
        print(
            train_slice(
                load_hyperparameters(given.scale, given.arm, given.seed, given.configfile), given.out, given.minutes
            )
        )
    except UserError as error:
        sys.exit(f"Error: {error}")
