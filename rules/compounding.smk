# Does decay compound? Its other jobs are those of the brainrot, telephone and delegate rules.


# How much of its starting text's meaning each text of a chain keeps.
use rule model_step as compounding_meaning with:
    input:
        reads(chains="telephone_chains", embedder="fetch"),
    output:
        **writes("compounding/meaning", "compounding_meanings.csv"),
