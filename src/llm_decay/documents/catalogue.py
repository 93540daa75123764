"""The 52 domains by name, without loading any parser."""

from fnmatch import fnmatchcase
from importlib import import_module
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from llm_decay.core.errors import UserError

if TYPE_CHECKING:
    from llm_decay.documents.domain import Domain

# Any text, line by line. It is not one of the paper's domains.
PLAIN = "text"
# The paper's categories, their domains, and the names that their files have.
CATEGORIES = {
    "code and configuration": {
        "dbschema": "*.sql",
        "dns": "*.zone",
        "docker": "dockerfile dockerfile.* *.dockerfile containerfile",
        "filesystem": "*.txt",
        "graphviz": "*.dot *.gv",
        "infra": "*.tf *.tfvars *.hcl",
        "json": "*.json *.yaml *.yml",
        "makefile": "*.mk makefile gnumakefile",
        "malware": "*.yar *.yara",
        "python": "*.py",
        "translation": "*.po *.pot",
    },
    "science and engineering": {
        "aviation": "*.txt",
        "circuit": "*.cir *.spice",
        "crystal": "*.cif",
        "mathlean": "*.lean",
        "molecule": "*.sdf *.mol",
        "protein": "*.pdb",
        "quantum": "*.qasm",
        "robotics": "*.urdf",
        "satellite": "*.tle",
        "starcatalog": "*.xml *.vot",
        "weather": "*.txt",
    },
    "creative and media": {
        "audiosyn": "*.csd",
        "fiction": "*.txt",
        "fonteng": "*.fea",
        "latex": "*.tex *.bib",
        "musicsheet": "*.ly",
        "obj3d": "*.obj *.mtl",
        "screenplay": "*.txt",
        "slides": "*.md",
        "subtitles": "*.srt",
        "vector": "*.svg",
        "weaving": "*.wif *.ini",
    },
    "structured records": {
        "accounting": "*.ledger *.journal",
        "calendar": "*.ics",
        "edifact": "*.edi",
        "emails": "*.eml",
        "genealogy": "*.ged",
        "geodata": "*.geojson",
        "geotrack": "*.gpx",
        "hamradio": "*.adi *.adif",
        "libcatalog": "*.xml *.marcxml",
        "spreadsheet": "*.csv *.tsv",
        "treebank": "*.conllu",
    },
    "everyday": {
        "chess": "*.pgn",
        "earncall": "*.txt",
        "foodmenu": "*.txt",
        "jobboard": "*.txt",
        "landmarks": "*.kml",
        "playlist": "*.xspf",
        "recipe": "*.txt",
        "transit": "agency.txt calendar_dates.txt routes.txt shapes.txt stop_times.txt stops.txt trips.txt",
    },
}
DOMAINS = {name: files.split() for domains in CATEGORIES.values() for name, files in domains.items()}


def module_of(name: str) -> str:
    return f"llm_decay.documents.domains.{name}"


def load(name: str) -> "Domain":
    if name != PLAIN and name not in DOMAINS:
        raise UserError(f"There is no domain '{name}'. Choose {PLAIN}, or one of: {', '.join(sorted(DOMAINS))}.")
    domain: Domain = import_module(module_of(name)).DOMAIN
    return domain


def infer(file: str) -> str:
    """The one domain whose files have such a name. A whole name counts for more than an ending."""
    name = PurePosixPath(file).name.lower()
    found = [domain for domain, files in DOMAINS.items() if name in files] or [
        domain for domain, files in DOMAINS.items() if any(fnmatchcase(name, pattern) for pattern in files)
    ]
    if len(found) != 1:
        choices = f"one of {', '.join(sorted(found))}" if found else "its domain"
        raise UserError(f"The name {file} does not tell its format. Give --domain: {choices}, or {PLAIN} for lines.")
    return found[0]
