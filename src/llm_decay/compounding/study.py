"""Do models trained on junk decay faster in chains and relays?"""

from llm_decay.brainrot.study import BRAINROT
from llm_decay.compounding import plan
from llm_decay.compounding.settings import Compounding
from llm_decay.core.study import Study
from llm_decay.delegate.study import DELEGATE
from llm_decay.telephone.study import TELEPHONE

COMPOUNDING = Study(
    name="compounding",
    settings=Compounding,
    plan=plan.parts,
    # Unless `by_seed`, one job scores the meaning of all its chains.
    part_of=lambda job: "all seeds",
    estimates="llm_decay.compounding.analyse.estimates",
    transcripts="llm_decay.compounding.transcripts",
    figures=plan.figures,
    tables="llm_decay.compounding.analyse.estimates",
    steps_of_unit={"item": ("telephone_chains", "telephone_score", "compounding_meaning", "delegate_relays")},
    varies={
        "models": ("brainrot",),
        "temperature": ("telephone.sampling.temperature", "delegate.sampling.temperature"),
        "seeds": ("brainrot.seeds",),
    },
    scales=("cpu", "large"),
    builds_on=(BRAINROT, TELEPHONE, DELEGATE),
    derived=plan.derived,
)
