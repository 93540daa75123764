# Does decay compound? Its other jobs are those of the brainrot, telephone and delegate rules.


rule compounding_meaning:
    """How much of its starting text's meaning each text of a chain keeps."""
    input:
        graph.needs(receipt_of("compounding/meaning")),
    output:
        receipt=receipt_of("compounding/meaning"),
    log:
        "logs/{scale}/compounding/meaning/{job}.log",
    conda:
        MODEL_ENV
    threads: MODEL_THREADS
    resources:
        gpu=graph.gpus(receipt_of("compounding/meaning")),
    params:
        python=MODEL_PYTHON,
        scripts=SCRIPTS,
        options=graph.options,
    shell:
        "{params.python} -m llm_decay.workflow.gpus {resources.gpu} "
        "{params.scripts}/compounding_meaning.py {params.options} --log {log:q}"
