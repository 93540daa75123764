# Written by `./run llm-decay regenerate`. Snakemake knows what is current, and DVC stores it: see docs/dvc.md.
stages:
  # Every other stage depends on this one, so `dvc status` names a change of code or config once.
  workflow:
    cmd: ./run stamp
    deps: [Snakefile, config, envs, recipes.lock, rules, scripts, src]
    outs:
      - pipelines/workflow.txt: {cache: false}
  quick:
    foreach: [brainrot, telephone, delegate, arithmetic]
    do:
      cmd: ./run ${item} --config scale=quick
      deps: [pipelines/workflow.txt]
      # Without `persist`, DVC would delete the finished jobs before each run.
      outs:
        - results/quick/${item}: {persist: true}
      metrics:
        - results/quick/metrics/${item}: {persist: true}
