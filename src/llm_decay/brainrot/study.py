"""Does training on junk make a model worse?"""

from llm_decay.brainrot import plan
from llm_decay.brainrot.cost import cost
from llm_decay.brainrot.settings import Brainrot
from llm_decay.core.study import ProfileTest, Study

BRAINROT = Study(
    name="brainrot",
    settings=Brainrot,
    plan=plan.parts,
    part_of=plan.part_of,
    estimates="llm_decay.brainrot.analyse.estimates",
    transcripts="llm_decay.brainrot.transcripts",
    figures=plan.figures,
    cost=cost,
    outside="llm_decay.brainrot.analyse.outside",
    spot_check="llm_decay.brainrot.run.spot_check",
    printed="llm_decay.brainrot.analyse.printed",
    reanalysis="llm_decay.brainrot.analyse.reanalysis",
    release_plan=plan.release_parts,
    tables="llm_decay.brainrot.analyse.tables",
    nulls="llm_decay.brainrot.analyse.nulls",
    steps_of_unit={"item": ("brainrot_evaluate", "brainrot_reply")},
    varies={
        "models": ("brainrot",),
        "temperature": ("brainrot.replying.prompts.temperature", "brainrot.replying.reasoning.temperature"),
        "seeds": ("brainrot.seeds",),
    },
    scales=("quick", "cpu", "large", "paper"),
    profile=ProfileTest("corpus", "llm_decay.brainrot.analyse.profile", texts=("brainrot_select",)),
)
