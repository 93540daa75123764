"""Where the project keeps things."""

from pathlib import Path
from typing import Literal, get_args

Study = Literal["brainrot", "telephone", "delegate", "arithmetic"]
STUDIES: tuple[Study, ...] = get_args(Study)

PACKAGE = Path(__file__).resolve().parent
# The folder that holds the Snakefile, config/, envs/ and scripts/.
WORKFLOW = PACKAGE.parent.parent
# A wheel carries the config with it.
CONFIG = PACKAGE / "config" if (PACKAGE / "config").is_dir() else WORKFLOW / "config"

# These are relative to the folder in which the workflow runs.
CACHE = Path(".cache")
EVIDENCE = Path("evidence")
FIGURES = Path("figures")
RESOURCES = Path("resources")
RESULTS = Path("results")
