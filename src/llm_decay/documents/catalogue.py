"""The domains by name, without loading any parser: the paper's 52, and those that only `diff` reads."""

import re
from fnmatch import fnmatchcase
from importlib import import_module
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from llm_decay.core.errors import UserError

if TYPE_CHECKING:
    from llm_decay.documents.domain import Domain

# Any text, line by line, and any file, by its bytes. Neither is one of the paper's domains.
PLAIN, BINARY = "text", "binary"
# The paper's categories, their domains, and the names that their files have.
CATEGORIES = {
    "code and configuration": {
        "dbschema": "*.sql",
        "dns": "*.zone",
        "docker": "dockerfile dockerfile.* *.dockerfile containerfile",
        "filesystem": "*.txt",
        "graphviz": "*.dot *.gv",
        "infra": "*.tf *.tfvars *.hcl",
        "json": "*.json *.jsonc *.jsonl *.ndjson *.yaml *.yml",
        "makefile": "*.mk makefile gnumakefile",
        "malware": "*.yar *.yara",
        "python": "*.py *.pyi",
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
        "slides": "*.md *.markdown",
        "subtitles": "*.srt",
        "vector": "*.svg",
        "weaving": "*.wif *.ini *.cfg *.desktop *.service",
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
        "transit": "agency.txt attributions.txt calendar.txt calendar_dates.txt fare_attributes.txt fare_rules.txt "
        "feed_info.txt frequencies.txt pathways.txt routes.txt shapes.txt stop_times.txt stops.txt "
        "transfers.txt trips.txt",
    },
}
DOMAINS = {name: files.split() for domains in CATEGORIES.values() for name, files in domains.items()}
_FORMATS = {
    "dotenv": ".env .env.* *.env",
    "html": "*.html *.htm",
    "notebook": "*.ipynb",
    "toml": "*.toml cargo.lock pipfile poetry.lock uv.lock",
    "xml": "*.xml *.atom *.csproj *.plist *.rss *.xhtml *.xsd *.xsl *.xslt",
}
# These share the module `source`.
_LANGUAGES = {
    "c": "*.c",
    "cpp": "*.cc *.cpp *.cxx *.h *.hh *.hpp",
    "csharp": "*.cs",
    "css": "*.css",
    "go": "*.go",
    "java": "*.java",
    "javascript": "*.js *.cjs *.jsx *.mjs",
    "php": "*.php",
    "ruby": "*.rb gemfile rakefile",
    "rust": "*.rs",
    "shell": "*.sh *.bash .bashrc .profile",
    "tsx": "*.tsx",
    "typescript": "*.ts *.cts *.mts",
}
OTHER_DOMAINS = {name: files.split() for name, files in (_FORMATS | _LANGUAGES).items()}
# Several of the paper's domains have these endings, so they tell none of them.
_SHARED = {"*.txt": PLAIN, "*.xml": "xml"}
_BY_PATTERN = {pattern: name for name, files in (DOMAINS | OTHER_DOMAINS).items() for pattern in files} | _SHARED
_INTERPRETERS = {"sh": "shell", "bash": "shell", "python": "python", "node": "javascript", "ruby": "ruby"}
# What users call the files that a domain of another name reads.
_CALLED = {
    "json": {".yaml": "yaml", ".yml": "yaml"},
    "latex": {".bib": "bibtex"},
    "slides": dict.fromkeys([".md", ".markdown"], "markdown"),
    "weaving": dict.fromkeys([".ini", ".cfg", ".desktop", ".service"], "ini"),
}


class NeedsExtra(UserError):
    """The domain's parser is not installed."""


def module_of(name: str) -> str:
    return f"llm_decay.documents.domains.{'source' if name in _LANGUAGES else name}"


def check_name(name: str) -> None:
    if name not in (PLAIN, BINARY, *DOMAINS, *OTHER_DOMAINS):
        choices = ", ".join(sorted(DOMAINS | OTHER_DOMAINS))
        raise UserError(f"There is no domain '{name}'. Choose {PLAIN}, {BINARY}, or one of: {choices}.")


def load(name: str) -> "Domain":
    check_name(name)
    if name == BINARY:
        raise UserError(f"The domain {BINARY} compares files, and these are texts. Choose {PLAIN}.")
    try:
        module = import_module(module_of(name))
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in ("chess", "ly"):
            raise
        raise NeedsExtra(f"The domain {name} needs the extra `gpl` (in a checkout: pip install '.[gpl]').") from error
    domain: Domain = module.DOMAINS[name] if name in _LANGUAGES else module.DOMAIN
    return domain


def infer(file: str, text: str = "") -> str:
    """By the whole name, or else its ending, its beginning or the text's shebang. Any other file is plain text."""
    name = PurePosixPath(file).name.lower()
    beginnings = (pattern for pattern in _BY_PATTERN if pattern.endswith("*") and fnmatchcase(name, pattern))
    for pattern in (name, f"*{PurePosixPath(name).suffix}", *beginnings):
        if pattern in _BY_PATTERN:
            return _BY_PATTERN[pattern]
    shebang = re.match(rf"#!.*?[/ ]({'|'.join(_INTERPRETERS)})[\d.]*(?!\S)", text[:200])
    return _INTERPRETERS[shebang[1]] if shebang else PLAIN


def called(domain: str, file: str) -> str:
    return _CALLED.get(domain, {}).get(PurePosixPath(file).suffix.lower(), domain)
