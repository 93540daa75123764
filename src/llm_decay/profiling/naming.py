"""Names a profile's work and files, so that two folders of one name, such as old/final and new/final, share neither."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from llm_decay.core.errors import UserError
from llm_decay.core.files import replace_file
from llm_decay.core.layout import CACHE
from llm_decay.core.profile import read_record
from llm_decay.core.runs import scale_of
from llm_decay.profiling.subject import Subject, label_of
from llm_decay.workflow.environments import home

_ENDINGS = (".html", ".json")


def _names(subject: Subject) -> Iterator[str]:
    """Its own, then with more and more of the folders above it."""
    above = subject.path.parent.parts[1:] if subject.path else ()
    for count in range(len(above) + 1):
        yield "/".join([*above[len(above) - count :], subject.name])
    yield f"{subject.name}-{subject.location}"


def claim_label(subject: Subject) -> str:
    """The first that no other path has taken. A path keeps the one that it has."""
    if not subject.location:
        return subject.label
    (folder := home() / CACHE / "profiles").mkdir(parents=True, exist_ok=True)
    for label in map(label_of, _names(subject)):
        with suppress(FileExistsError), (folder / f"{label}.location").open("x") as claim:
            claim.write(subject.location)
        if (folder / f"{label}.location").read_text() == subject.location:
            break
    return label


def shown_name(subject: Subject, label: str) -> str:
    return next((name for name in _names(subject) if label_of(name) == label), subject.name)


def _made_with(file: Path) -> dict[str, object]:
    with suppress(UserError, OSError):
        return read_record(file).made_with
    return {}


def deliver(report: Path, out: Path, label: str | None, subject: Subject) -> str:
    """Copies the page and the JSON file into `out`, and says so. `label` is the user's own choice."""
    stems = [scale_of(name) for name in ([label] if label else map(label_of, _names(subject)))]
    free = (stem for stem in stems if _made_with(out / f"{stem}.json").get("location") in (None, subject.location))
    stem = next(free, stems[-1]) if subject.location else stems[0]
    lines = [f"{out / stems[0]}.json is the profile of another folder, and stays as it is."] * (stem != stems[0])
    before, now = (_made_with(file).get("fingerprint") for file in (out / f"{stem}.json", report / "profile.json"))
    if before and now and before != now:
        kept = f"{stem}-{label_of(str(before))}"
        for ending in (ending for ending in _ENDINGS if (out / f"{stem}{ending}").exists()):
            (out / f"{stem}{ending}").replace(out / f"{kept}{ending}")
        lines.append(
            f"The weights have changed, so no reply was reused. Their earlier profile is now {out / kept}.json."
        )
    for ending in _ENDINGS:
        replace_file(report / f"profile{ending}", out / f"{stem}{ending}")
    return "\n".join([*lines, f"Wrote {' and '.join(f'{out / stem}{ending}' for ending in _ENDINGS)}"])
