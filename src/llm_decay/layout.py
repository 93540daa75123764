"""Where the project keeps things."""

from pathlib import Path
from typing import Literal, get_args

Study = Literal["brainrot", "telephone", "delegate", "arithmetic", "compounding"]
ALL_STUDIES: tuple[Study, ...] = get_args(Study)
# Those that rerun a paper. The last is our own, and builds on three of them.
STUDIES = ALL_STUDIES[:-1]

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the rest of the repository here: see pyproject.toml.
INSTALLED = (PACKAGE / "shipped").is_dir()
# The folder that holds the Snakefile, config/, envs/, scripts/ and our published runs.
WORKFLOW = PACKAGE / "shipped" if INSTALLED else PACKAGE.parent.parent
CONFIG = WORKFLOW / "config"

# These are relative to the folder in which the workflow runs.
CACHE = Path(".cache")
EVIDENCE = Path("evidence")
FIGURES = Path("figures")
RESOURCES = Path("resources")
RESULTS = Path("results")
