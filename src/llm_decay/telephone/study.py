"""Where does a text drift when models rewrite it again and again?"""

from llm_decay.core.study import ProfileTest, Study
from llm_decay.telephone import plan
from llm_decay.telephone.cost import cost
from llm_decay.telephone.settings import Telephone

TELEPHONE = Study(
    name="telephone",
    settings=Telephone,
    plan=plan.parts,
    part_of=plan.part_of,
    estimates="llm_decay.telephone.analyse.estimates",
    transcripts="llm_decay.telephone.transcripts",
    figures=plan.figures,
    cost=cost,
    outside="llm_decay.telephone.analyse.outside",
    spot_check="llm_decay.telephone.run.spot_check",
    printed="llm_decay.telephone.analyse.printed",
    reanalysis="llm_decay.telephone.analyse.reanalysis",
    release_plan=plan.release_parts,
    tables="llm_decay.telephone.analyse.tables",
    nulls="llm_decay.telephone.analyse.nulls",
    varies={
        "models": ("telephone",),
        "temperature": ("telephone.sampling.temperature",),
        "seeds": ("telephone.repeats",),
        "starting texts": ("telephone.texts",),
    },
    scales=("quick", "cpu", "open", "large", "paper"),
    profile=ProfileTest(
        "chains",
        "llm_decay.telephone.analyse.profile",
        "llm_decay.telephone.prepare.own_texts",
        "generations",
        ("telephone_chains",),
    ),
)
