# Written by `llm-decay freeze`. Commit it before the run, and afterwards add only to `changes`: see docs/claims.md.
frozen: '2026-12-30T09:39:19Z'
commit: 8b6ab2db224595b2e3ac77052559ffab59749944
stopping_rule: Every unit in these settings is run. No result stops the run early,
  or adds to it.
changes: []
claims:
  delegate/documents-degrade: sha256:7760d66c3e54
  delegate/delegation-corrupts: sha256:00122acde888
  delegate/stronger-models-lose-less: sha256:cd97029405ec
  delegate/unmade-edits-flatter-the-score: sha256:b360539e6322
  delegate/tools-do-not-help: sha256:df81e8784942
  delegate/edit-tools-help: sha256:cf8aa0f3899f
  delegate/distractors-hurt: sha256:c5018b2ba299
  delegate/larger-documents-lose-more: sha256:4501ed9732d0
  delegate/varied-edits-hurt: sha256:dca416ad19d0
  delegate/weak-models-delete: sha256:b3378dadd185
  delegate/images-degrade-faster: sha256:ef812ea50cbf
  delegate/images-fade-with-no-edit: sha256:573551d0f715
  delegate/image-models-lose-more-than-an-autoencoder: sha256:7f4d8ee64b91
headlines:
- delegate/documents-degrade
- delegate/delegation-corrupts
- delegate/tools-do-not-help
settings:
  delegate.models: []
  delegate.environments: null
  delegate.generated.domains:
  - dns
  - earncall
  - filesystem
  - foodmenu
  - graphviz
  - json
  - recipe
  - spreadsheet
  delegate.generated.per_domain: 3
  delegate.generated.records: 4
  delegate.generated.distractor_records: 4
  delegate.generated.edits:
  - append
  - label
  delegate.generated.seed: 0
  delegate.protocol.round_trips: 2
  delegate.protocol.repeats: 1
  delegate.protocol.distractors: false
  delegate.protocol.accept_unnamed_file: true
  delegate.protocol.editor: rewrite
  delegate.protocol.schedule: round-robin
  delegate.protocol.prompt: brief
  delegate.protocol.per_domain: null
  delegate.harness.turns: 25
  delegate.harness.tokens: 500000
  delegate.harness.turn_tokens: 16000
  delegate.harness.sandbox.seconds: 30.0
  delegate.harness.sandbox.memory_mb: 2000
  delegate.harness.sandbox.output_characters: 10000
  delegate.conditions.distractors: null
  delegate.conditions.larger: null
  delegate.judge: null
  delegate.without_sandbox: refuse
  delegate.assumed_prices.prompt: 2.0
  delegate.assumed_prices.reply: 10.0
  delegate.sampling.temperature: 0.3
  delegate.sampling.top_p: 1.0
  delegate.sampling.top_k: 0
  delegate.sampling.max_new_tokens: 288
  delegate.seed: 0
  delegate.budget.tokens: null
  delegate.budget.dollars: null
  delegate.budget.failed_share: 0.02
  delegate.images.round_trips: 10
  delegate.images.side: 512
  delegate.images.caution: Change as little else as you can.
  delegate.images.budget.tokens: null
  delegate.images.budget.dollars: null
  delegate.images.budget.failed_share: 0.02
  delegate.images.editors.nothing.kind: nothing
  delegate.images.editors.nothing.quality: null
  delegate.images.editors.nothing.source: null
  delegate.images.editors.nothing.options: null
  delegate.images.editors.nothing.model: null
  delegate.images.editors.jpeg.kind: jpeg
  delegate.images.editors.jpeg.quality: 75
  delegate.images.editors.jpeg.source: null
  delegate.images.editors.jpeg.options: null
  delegate.images.editors.jpeg.model: null
  delegate.images.editors.autoencoder.kind: autoencoder
  delegate.images.editors.autoencoder.quality: null
  delegate.images.editors.autoencoder.source: sd-vae
  delegate.images.editors.autoencoder.options: null
  delegate.images.editors.autoencoder.model: null
  delegate.images.photographs:
  - astronaut
  - cat
  - coffee
  - galaxies
  - portrait
  - rocket
  delegate.images.edits: embedded-image-edits
  sources.embedded-image-edits.embedded: image_edits.csv
  sources.sd-vae.hub: stabilityai/sd-vae-ft-mse
  sources.sd-vae.repo_type: model
  sources.sd-vae.revision: fbeb4866ad2524e2758bff4b5eff5b74b4b064c4
  sources.sd-vae.files.config.json: 92d3dfb746fca211a2c9e019e285f8597412211728dce3c5bcf4eda0f2d62e7e
  sources.sd-vae.files.diffusion_pytorch_model.safetensors: a1d993488569e928462932c8c38a0760b874d166399b14414135bd9c42df5815
  smoke: false
