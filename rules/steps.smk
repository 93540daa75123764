# Every rule is made from one of these four, and runs the script of its own name.


rule light_step:
    input:
        reads(),
    output:
        **writes("light_step"),
    log:
        "logs/{scale}/{step}/{job}.log",
    conda:
        LIGHT_ENV
    threads: 1
    params:
        python=LIGHT_PYTHON,
        script=graph.script,
        options=graph.options,
    shell:
        "{params.python} {params.script} {params.options} --log {log:q}"


use rule light_step as bayes_step with:
    output:
        **writes("bayes_step"),
    priority: 1
    conda:
        BAYES_ENV
    params:
        python=BAYES_PYTHON,


# It needs the models' libraries, and runs no model.
use rule light_step as tokenizer_step with:
    output:
        **writes("tokenizer_step"),
    conda:
        MODEL_ENV
    params:
        python=MODEL_PYTHON,


# These go first, so that figures fill the cores that they leave.
use rule light_step as model_step with:
    output:
        **writes("model_step"),
    priority: 1
    conda:
        MODEL_ENV
    threads: graph.threads(STEP, CORES)
    resources:
        gpu=graph.gpus(STEP),
        # SLURM may otherwise spread a job's GPUs over several nodes, and the job runs on one.
        nodes=1,
    params:
        python=graph.model_python(STEP, MODEL_PYTHON),
