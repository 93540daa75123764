"""What do models break when they edit a document again and again?"""

from llm_decay.core.study import ProfileTest, Study
from llm_decay.delegate import plan
from llm_decay.delegate.cost import cost
from llm_decay.delegate.requirements import requirements
from llm_decay.delegate.settings import Delegate

DELEGATE = Study(
    name="delegate",
    settings=Delegate,
    plan=plan.parts,
    part_of=plan.part_of,
    estimates="llm_decay.delegate.analyse.estimates",
    transcripts="llm_decay.delegate.transcripts",
    figures=plan.figures,
    cost=cost,
    outside="llm_decay.delegate.analyse.outside",
    requirements=requirements,
    spot_check="llm_decay.delegate.run.spot_check",
    printed="llm_decay.delegate.analyse.printed",
    tables="llm_decay.delegate.analyse.tables",
    nulls="llm_decay.delegate.analyse.nulls",
    varies={
        "models": ("delegate",),
        "temperature": ("delegate.sampling.temperature",),
        "seeds": ("delegate.protocol.repeats",),
    },
    scales=("quick", "cpu", "open", "large", "images", "paper"),
    profile=ProfileTest(
        "relays",
        "llm_decay.delegate.analyse.profile",
        "llm_decay.delegate.prepare.own_documents",
        "interactions",
        ("delegate_relays", "delegate_generate", "delegate_environments"),
    ),
)
