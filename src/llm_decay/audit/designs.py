"""config/designs/<run>.yaml: what a run was to be, fixed before it began, and every way in which it then differed."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import yaml
from pydantic import AwareDatetime, Field, JsonValue, ValidationError

from llm_decay.audit.claims import Claim
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.manifest import DESIGN
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_value
from llm_decay.core.merging import flattened
from llm_decay.core.runs import Run
from llm_decay.core.settings import Settings, describe, read_yaml
from llm_decay.core.surroundings import checkout_state

DESIGNS = Path("config", "designs")
FIXED_SIZE = "Every unit in these settings is run. No result stops the run early, or adds to it."
NO_DESIGN = "No design was frozen before this run."
_HEADER = """\
# Written by `llm-decay freeze`. Commit it before the run, and afterwards add only to `changes`: see docs/claims.md.
"""


class Change(Settings):
    """Our account of a difference. The audit finds the difference itself."""

    settings: list[str]
    why: str
    claims: list[str] | None = Field(default=None, description="Those that it bears on. By default all.")
    except_claims: list[str] = []

    def bears_on(self, claim: Claim) -> bool:
        return claim.id in (self.claims or [claim.id]) and claim.id not in self.except_claims


class Design(Settings):
    # None for a design that was put together afterwards, from the git history. It holds only what changed.
    frozen: AwareDatetime | None = None
    commit: str | None = None
    stopping_rule: str = FIXED_SIZE
    changes: list[Change] = []
    claims: dict[str, str] = Field(default={}, description="By STUDY/ID, the hash of all that decides the verdict.")
    headlines: list[str] = []
    settings: dict[str, JsonValue]


def settings_of(config: Run) -> dict[str, Any]:
    """Arms, units and caps, with the models and sources that they name."""
    whole = {config.study: config.protocol, "models": config.models, "sources": config.sources, "smoke": config.smoke}
    return dict(flattened(whole))


def claim_hash(claim: Claim) -> str:
    assert claim.rerun
    decisive = [claim.rerun.method(), claim.rerun.null_model, claim.owner, claim.headline, bool(claim.withdrawn)]
    return f"sha256:{hash_value(decisive)[:12]}"


def _by_name(claims: Iterable[Claim], studies: Collection[str]) -> dict[str, Claim]:
    return {f"{one.study}/{one.id}": one for one in claims if one.rerun and one.study in studies}


def freeze(path: Path, configs: Sequence[Run], claims: Iterable[Claim], stopping_rule: str = FIXED_SIZE) -> None:
    if path.exists():
        raise UserError(
            f"{path} is frozen already. If the run must differ from it, say why under `changes` there, "
            "or freeze another design under a new name."
        )
    tested = _by_name(claims, {config.study for config in configs})
    design = Design(
        frozen=datetime.now(UTC).replace(microsecond=0),
        commit=checkout_state()[0],
        stopping_rule=stopping_rule,
        claims={name: claim_hash(one) for name, one in tested.items()},
        headlines=[name for name, one in tested.items() if one.headline],
        settings={key: value for config in configs for key, value in settings_of(config).items()},
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(_HEADER + yaml.safe_dump(design.model_dump(mode="json"), sort_keys=False), encoding="utf-8")


def read_design(path: Path) -> Design:
    try:
        return Design.model_validate(read_yaml(path))
    except ValidationError as error:
        raise UserError(f"{path} is not a valid design. docs/claims.md has the format.\n{describe(error)}") from error


def load_designs(folder: Path, runs: Iterable[PublishedRun]) -> dict[str, Design]:
    """By run. The copy in a run's evidence stands, so editing `folder` can only explain more."""
    designs: dict[str, Design] = {}
    for run in runs:
        name = run.manifest.run
        if found := [read_design(path) for path in (run.folder / DESIGN, folder / f"{name}.yaml") if path.is_file()]:
            is_published = run.manifest.format == 1 or (run.folder / DESIGN).is_file()
            designs |= {name: found[0].model_copy(update={"changes": found[-1].changes})} if is_published else {}
    return designs


def departures_from(design: Design, claim: Claim, run: PublishedRun, by_name: bool = False) -> Iterator[str]:
    """Those that bear on this claim. A difference that nobody has explained bears on all of its study's.

    `by_name` gives only those that name the claim, for a run that lacks its experiment.
    """
    part = run.part(claim.study)
    assert part
    assert part.config
    ran = settings_of(part.config)
    keys = [*design.settings, *(ran if design.frozen else ())]
    own = [key for key in dict.fromkeys(keys) if key in ran or key.startswith(f"{claim.study}.")]
    differing = {
        key: f"{key} was to be {_shown(design.settings.get(key))}, and was {_shown(ran.get(key))}."
        for key in own
        if design.settings.get(key) != ran.get(key)
    }
    for change in design.changes:
        said = [differing.pop(key) for key in change.settings if key in differing]
        if (said or not change.settings) and change.bears_on(claim) and (change.claims or not by_name):
            yield " ".join([*said, change.why])
    if by_name:
        return
    yield from (f"{said} No reason is recorded." for said in differing.values())
    if design.frozen is None:
        return
    began = [receipt.started for receipt in run.receipts.values() if receipt.step.startswith(f"{claim.study}_")]
    if began and (first := min(map(datetime.fromisoformat, began))) < design.frozen:
        yield f"The run began at {first:%Y-%m-%d %H:%M:%S} UTC, before its design was frozen."
    if (frozen := design.claims.get(f"{claim.study}/{claim.id}")) != claim_hash(claim):
        yield f"The claim was {'changed' if frozen else 'added'} after the design was frozen."


def claims_lost(design: Design, claim: Claim, claims: Iterable[Claim]) -> Iterator[str]:
    """Dropping a claim hides its result, and a change of headlines changes the correction of the others."""
    if design.frozen is None:
        return
    standing = _by_name(claims, [claim.study])
    frozen = [name for name in design.claims if name.startswith(f"{claim.study}/")]
    yield from (f"The claim {name} was dropped after the design was frozen." for name in frozen if name not in standing)
    headlines = [name for name in frozen if name in design.headlines]
    if claim.headline and set(headlines) != {name for name, one in standing.items() if one.headline}:
        yield f"The headlines were to be {_shown(headlines)}."


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value))}]"
    return "unset" if value is None else str(value)
