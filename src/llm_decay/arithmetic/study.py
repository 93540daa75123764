"""In what order do transformers learn the parts of a skill?"""

from llm_decay.arithmetic import plan
from llm_decay.arithmetic.cost import cost
from llm_decay.arithmetic.settings import Arithmetic
from llm_decay.core.study import ProfileTest, Study

ARITHMETIC = Study(
    name="arithmetic",
    settings=Arithmetic,
    plan=plan.parts,
    part_of=plan.part_of,
    unplanned=plan.unplanned,
    estimates="llm_decay.arithmetic.analyse.estimates",
    transcripts="llm_decay.arithmetic.transcripts",
    figures=plan.figures,
    cost=cost,
    outside="llm_decay.arithmetic.analyse.outside",
    spot_check="llm_decay.arithmetic.run.spot_check",
    printed="llm_decay.arithmetic.analyse.printed",
    tables="llm_decay.arithmetic.analyse.tables",
    nulls="llm_decay.arithmetic.analyse.nulls",
    steps_of_unit={"seed": ("arithmetic_train", "arithmetic_tune"), "item": ("arithmetic_ask",)},
    profile=ProfileTest("word problems", "llm_decay.arithmetic.analyse.profile", texts=("arithmetic_ask",)),
    varies={
        "models": ("arithmetic",),
        "temperature": ("arithmetic.evaluation.temperature", "arithmetic.gsm.sampling.temperature"),
        "seeds": ("arithmetic.seeds",),
    },
    scales=("quick", "cpu", "open", "large", "order", "gpu", "paper"),
)
