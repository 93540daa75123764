"""A measure is added as docs/extending.md says."""

import sys

from checkouts import copy_of_repository

ANALYSE = """
from llm_decay.telephone.analyse.estimates import analyse
from llm_decay.telephone.figures import attractors, generations
from planted import chains
rows = chains()
tables = analyse({"telephone_texts": rows.assign(words=rows["length"] * 2)})
panels = generations.draw(tables["telephone_generations"]).axes
print(attractors.draw(tables["telephone_attractors"]).axes[4].get_title(), len(panels))
"""


def test_it_is_scored_analysed_and_drawn_and_older_evidence_is_as_it_was(tmp_path, request):
    checkout, folder = copy_of_repository(tmp_path / "checkout"), "src/llm_decay/telephone/score"
    checkout.edit(f"{folder}/properties.py", '"length"]', '"length", "words"]')
    case = '        case "length":'
    checkout.edit(
        f"{folder}/measures.py",
        case,
        f'        case "words":\n            return [len(text.split()) for text in texts]\n{case}',
    )
    (checkout.root / "texts.csv").write_text("text\none two three\n")
    command = [sys.executable, "-m", "llm_decay"]
    assert checkout.run(*command, "score", "texts.csv", "--metrics=words").stdout == "words\n3\n"
    paths = f"{checkout.root / 'src'}:{request.config.rootpath / 'tests'}"
    assert checkout.run(sys.executable, "-c", ANALYSE, PYTHONPATH=paths).stdout.endswith("Words 5\n")
    for run in ("telephone-cpu", "telephone-release"):
        checkout.run(*command, "verify", f"evidence/{run}")
    checkout.run("./run", "figures/telephone-cpu/telephone/attractors.png", "figures/telephone-cpu/telephone/bayes.png")
    assert not checkout.run("git", "status", "--porcelain", "figures").stdout
