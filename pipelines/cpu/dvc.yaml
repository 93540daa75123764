# The stages of ../../dvc.yaml at the cpu scale: dvc repro pipelines/cpu/dvc.yaml
stages:
  cpu:
    foreach: [brainrot, telephone, delegate, arithmetic, compounding]
    do:
      wdir: ../..
      cmd: ./run ${item} --config scale=cpu
      deps: [Snakefile, config, envs, rules, scripts, src]
      # Without `persist`, DVC would delete the finished jobs before each run.
      outs:
        - results/cpu/${item}: {persist: true}
      metrics:
        - results/cpu/metrics/${item}: {persist: true}
