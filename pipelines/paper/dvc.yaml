# The stages of ../../dvc.yaml at the paper scale: dvc repro pipelines/paper/dvc.yaml
stages:
  paper:
    foreach: [brainrot, telephone, delegate, arithmetic]
    do:
      wdir: ../..
      cmd: ./run ${item} --config scale=paper
      deps: [Snakefile, config, envs, rules, scripts, src]
      # Without `persist`, DVC would delete the finished jobs before each run.
      outs:
        - results/paper/${item}: {persist: true}
      metrics:
        - results/paper/metrics/${item}: {persist: true}
