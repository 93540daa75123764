"""Where the project keeps things."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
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
STORE = Path("store")
# Where `dvc pull` puts what store/ holds.
PULLED = RESULTS / "published"
