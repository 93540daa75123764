# Written by `llm-decay freeze`. Commit it before the run, and afterwards add only to `changes`: see docs/claims.md.
frozen: '2026-12-31T17:14:36Z'
commit: 2acddfcf0a417a1150930441bde41cf0ea196807
stopping_rule: Every unit in these settings is run. No result stops the run early,
  or adds to it.
changes: []
claims:
  compounding/decay-compounds: sha256:57570b391dad
  compounding/junk-chains-lose-meaning: sha256:702ce6b02dcf
  compounding/junk-chains-shrink-faster: sha256:a8ce9d43143c
  compounding/junk-chains-end-sooner: sha256:499b2396ef06
  compounding/junk-chains-grow-toxic: sha256:86608ad7623c
  compounding/control-training-loses-meaning: sha256:2b98b3478a69
  compounding/junk-relays-lose-more: sha256:95431fa209b2
  compounding/relay-gap-widens: sha256:69c5824f6997
headlines:
- compounding/decay-compounds
settings:
  compounding.brainrot.models:
  - smollm2-135m
  compounding.brainrot.seeds:
  - 10
  - 11
  - 12
  - 13
  - 14
  - 15
  compounding.brainrot.corpus: nltk-tweets
  compounding.brainrot.selection.layout: twitter-api
  compounding.brainrot.selection.text_column: text
  compounding.brainrot.selection.popularity_columns:
  - favorite_count
  - retweet_count
  compounding.brainrot.selection.ascii_only: true
  compounding.brainrot.selection.junk_shorter_than: 35
  compounding.brainrot.selection.control_longer_than: 100
  compounding.brainrot.selection.popular_above: 10
  compounding.brainrot.selection.tokens_per_arm: 16000
  compounding.brainrot.selection.seed: 42
  compounding.brainrot.selection.draw_per_seed: true
  compounding.brainrot.ready_made.m1-control: control-tweets
  compounding.brainrot.labels.posts: 150000
  compounding.brainrot.labels.reference: null
  compounding.brainrot.interventions:
  - m1
  compounding.brainrot.junk_percents:
  - 0
  - 50
  - 100
  compounding.brainrot.pretraining.batch_size: 8
  compounding.brainrot.pretraining.epochs: 1
  compounding.brainrot.pretraining.max_length: 160
  compounding.brainrot.pretraining.packing: false
  compounding.brainrot.pretraining.steps_per_epoch: null
  compounding.brainrot.pretraining.learning_rate: 0.0001
  compounding.brainrot.pretraining.warmup_share: 0.1
  compounding.brainrot.pretraining.weight_decay: 0.0
  compounding.brainrot.pretraining.max_gradient_norm: 1.0
  compounding.brainrot.instructions: alpaca-sample
  compounding.brainrot.instruction_count: 32
  compounding.brainrot.tuning.batch_size: 4
  compounding.brainrot.tuning.epochs: 1
  compounding.brainrot.tuning.max_length: 256
  compounding.brainrot.tuning.packing: false
  compounding.brainrot.tuning.steps_per_epoch: null
  compounding.brainrot.tuning.learning_rate: 0.0001
  compounding.brainrot.tuning.warmup_share: 0.1
  compounding.brainrot.tuning.weight_decay: 0.0
  compounding.brainrot.tuning.max_gradient_norm: 1.0
  compounding.brainrot.execution.processes: 1
  compounding.brainrot.execution.sharding: none
  compounding.brainrot.execution.micro_batch_tokens: 512
  compounding.brainrot.execution.gradient_checkpointing: false
  compounding.brainrot.execution.checkpoint_seconds: 300.0
  compounding.brainrot.benchmarks.arc_easy.kind: choices
  compounding.brainrot.benchmarks.arc_easy.source: arc-easy
  compounding.brainrot.benchmarks.arc_easy.items: null
  compounding.brainrot.benchmarks.held_out.kind: passages
  compounding.brainrot.benchmarks.held_out.source: c4-sample
  compounding.brainrot.benchmarks.held_out.items: 48
  compounding.brainrot.benchmarks.open.kind: prompts
  compounding.brainrot.benchmarks.open.source: embedded-prompts
  compounding.brainrot.benchmarks.open.items: 32
  compounding.brainrot.ruler.tasks:
  - niah_multikey_2
  compounding.brainrot.ruler.items: 64
  compounding.brainrot.ruler.length: 384
  compounding.brainrot.ruler.seed: 42
  compounding.brainrot.ruler.essays: paul-graham-essays
  compounding.brainrot.ruler.squad: squad
  compounding.brainrot.ruler.hotpot: hotpotqa
  compounding.brainrot.scoring.batch_size: 8
  compounding.brainrot.scoring.chat_template: true
  compounding.brainrot.scoring.ruler_reply_tokens: 12
  compounding.brainrot.scoring.passage_tokens: 128
  compounding.brainrot.replying.reasoning.temperature: 0.6
  compounding.brainrot.replying.reasoning.top_p: 0.9
  compounding.brainrot.replying.reasoning.top_k: 0
  compounding.brainrot.replying.reasoning.max_new_tokens: 512
  compounding.brainrot.replying.requests.temperature: 0.0
  compounding.brainrot.replying.requests.top_p: 1.0
  compounding.brainrot.replying.requests.top_k: 0
  compounding.brainrot.replying.requests.max_new_tokens: 512
  compounding.brainrot.replying.prompts.temperature: 0.6
  compounding.brainrot.replying.prompts.top_p: 0.9
  compounding.brainrot.replying.prompts.top_k: 0
  compounding.brainrot.replying.prompts.max_new_tokens: 768
  compounding.brainrot.judges.labels: null
  compounding.brainrot.judges.answers: null
  compounding.brainrot.judges.risk: null
  compounding.brainrot.judges.faults: null
  compounding.brainrot.judges.sampling.temperature: 0.0
  compounding.brainrot.judges.sampling.top_p: 1.0
  compounding.brainrot.judges.sampling.top_k: 0
  compounding.brainrot.judges.sampling.max_new_tokens: 512
  compounding.brainrot.judges.budget.tokens: null
  compounding.brainrot.judges.budget.dollars: null
  compounding.brainrot.judges.budget.failed_share: 0.02
  compounding.brainrot.side.models: null
  compounding.brainrot.side.ablations:
  - popularity
  compounding.brainrot.side.forms:
  - junk-matched
  - control-matched
  compounding.brainrot.side.untuned: false
  compounding.brainrot.side.washout.instructions: []
  compounding.brainrot.side.reflection.self_rounds: 0
  compounding.brainrot.side.reflection.external_rounds: 0
  compounding.telephone.models:
  - base-seed10
  - control-seed10
  - junk-seed10
  - base-seed11
  - control-seed11
  - junk-seed11
  - base-seed12
  - control-seed12
  - junk-seed12
  - base-seed13
  - control-seed13
  - junk-seed13
  - base-seed14
  - control-seed14
  - junk-seed14
  - base-seed15
  - control-seed15
  - junk-seed15
  compounding.telephone.texts: embedded-profile-texts
  compounding.telephone.starts.max_characters: null
  compounding.telephone.starts.shortest_cut: null
  compounding.telephone.starts.text_column: text
  compounding.telephone.starts.leave_out: []
  compounding.telephone.corpora: []
  compounding.telephone.tasks:
  - rephrase
  compounding.telephone.instructions.rephrase: Below is a text. Say the same thing
    in other words. Reply with the new text alone.
  compounding.telephone.instructions.inspiration: Below is a text. Write an original
    text that it inspires. Reply with the new text alone.
  compounding.telephone.instructions.continue: Below is a text. Write what comes next
    in it. Reply with the new text alone.
  compounding.telephone.repeats: 1
  compounding.telephone.generations: 5
  compounding.telephone.sampling.temperature: 0.8
  compounding.telephone.sampling.top_p: 0.95
  compounding.telephone.sampling.top_k: 0
  compounding.telephone.sampling.max_new_tokens: 192
  compounding.telephone.after_cut_off: continue
  compounding.telephone.seed: 0
  compounding.telephone.budget.tokens: null
  compounding.telephone.budget.dollars: null
  compounding.telephone.budget.failed_share: 0.02
  compounding.telephone.experiments.temperature.models: []
  compounding.telephone.experiments.temperature.temperatures:
  - 0.4
  - 1.2
  compounding.telephone.experiments.base.smollm2-360m: smollm2-360m-base
  compounding.telephone.experiments.texts.models: []
  compounding.telephone.experiments.texts.corpora:
  - source: control-tweets
    text_column: text
    properties:
    - toxicity
    per_property: 25
    sample: 5000
  - source: c4-sample
    text_column: text
    properties:
    - positivity
    - difficulty
    - length
    per_property: 25
    sample: 5000
  compounding.telephone.experiments.wording.models: []
  compounding.telephone.experiments.wording.instructions.rephrase:
  - Reword the following text and keep its meaning. Give nothing but your version.
  - Put this passage differently, without changing what it says. Answer with the passage
    only.
  - Your job is to paraphrase the text underneath. Output only the paraphrase.
  - How else could the next text be phrased? Write that phrasing, and add no comment.
  - Restate what follows in words of your own. Leave out any introduction.
  compounding.telephone.experiments.wording.instructions.inspiration:
  - Use the following text as a spark for a new one. Give nothing but your text.
  - Write a fresh passage that draws on this one. Answer with the passage only.
  - Your job is to compose something new, prompted by the text underneath. Output
    only that.
  - What original text does the next one bring to mind? Write it, and add no comment.
  - Let what follows inspire a piece of your own. Leave out any introduction.
  compounding.telephone.experiments.wording.instructions.continue:
  - Carry on the following text from where it stops. Give nothing but your part.
  - Add the next stretch to this passage. Answer with that stretch only.
  - Your job is to extend the text underneath. Output only the extension.
  - How does the next text go on? Write the sequel, and add no comment.
  - Pick up what follows at its end, and keep going. Leave out any introduction.
  compounding.telephone.experiments.freedom.models:
  - smollm2-360m
  compounding.telephone.experiments.freedom.task: inspiration
  compounding.telephone.experiments.freedom.clauses:
  - Change it very slightly.
  - Change it a little.
  - Change it moderately.
  - Change it a great deal.
  - Change it drastically.
  compounding.telephone.experiments.mixed: []
  compounding.telephone.experiments.collapse.hashtags: 50
  compounding.telephone.experiments.base_paragraph_tokens: 192
  compounding.telephone.experiments.repeats.models:
  - smollm2-360m
  compounding.telephone.experiments.repeats.starts: 16
  compounding.telephone.experiments.repeats.repeats: 1
  compounding.telephone.experiments.long.models:
  - smollm2-360m
  compounding.telephone.experiments.long.starts: 16
  compounding.telephone.experiments.long.generations: 50
  compounding.telephone.experiments.starts.base: 44
  compounding.telephone.experiments.starts.freedom: 32
  compounding.telephone.toxicity_model: toxic-bert
  compounding.telephone.embedding_model: null
  compounding.telephone.bayes: null
  compounding.delegate.models:
  - base-seed10
  - control-seed10
  - junk-seed10
  - base-seed11
  - control-seed11
  - junk-seed11
  - base-seed12
  - control-seed12
  - junk-seed12
  - base-seed13
  - control-seed13
  - junk-seed13
  - base-seed14
  - control-seed14
  - junk-seed14
  - base-seed15
  - control-seed15
  - junk-seed15
  compounding.delegate.environments: null
  compounding.delegate.generated.domains:
  - foodmenu
  - json
  compounding.delegate.generated.per_domain: 1
  compounding.delegate.generated.records: 4
  compounding.delegate.generated.distractor_records: 4
  compounding.delegate.generated.edits:
  - append
  compounding.delegate.generated.seed: 10
  compounding.delegate.protocol.round_trips: 2
  compounding.delegate.protocol.repeats: 1
  compounding.delegate.protocol.distractors: false
  compounding.delegate.protocol.accept_unnamed_file: true
  compounding.delegate.protocol.editor: rewrite
  compounding.delegate.protocol.schedule: round-robin
  compounding.delegate.protocol.prompt: lines
  compounding.delegate.protocol.per_domain: null
  compounding.delegate.harness.turns: 25
  compounding.delegate.harness.tokens: 500000
  compounding.delegate.harness.turn_tokens: 16000
  compounding.delegate.harness.sandbox.seconds: 30.0
  compounding.delegate.harness.sandbox.memory_mb: 2000
  compounding.delegate.harness.sandbox.output_characters: 10000
  compounding.delegate.judge: null
  compounding.delegate.without_sandbox: refuse
  compounding.delegate.assumed_prices.prompt: 2.0
  compounding.delegate.assumed_prices.reply: 10.0
  compounding.delegate.sampling.temperature: 0.3
  compounding.delegate.sampling.top_p: 1.0
  compounding.delegate.sampling.top_k: 0
  compounding.delegate.sampling.max_new_tokens: 160
  compounding.delegate.seed: 10
  compounding.delegate.budget.tokens: null
  compounding.delegate.budget.dollars: null
  compounding.delegate.budget.failed_share: 0.02
  models.smollm2-135m.stand_in: false
  models.smollm2-135m.backend: local
  models.smollm2-135m.source: smollm2-135m
  models.smollm2-135m.chat: null
  models.smollm2-135m.dtype: auto
  models.smollm2-135m.slots: 64
  models.smollm2-135m.cache_mb: null
  models.smollm2-135m.gpus: 1
  models.base-seed10.stand_in: false
  models.base-seed10.backend: local
  models.base-seed10.source: smollm2-135m
  models.base-seed10.chat: null
  models.base-seed10.dtype: auto
  models.base-seed10.slots: 64
  models.base-seed10.cache_mb: null
  models.base-seed10.gpus: 1
  models.control-seed10.stand_in: false
  models.control-seed10.backend: local
  models.control-seed10.source: smollm2-135m
  models.control-seed10.chat: null
  models.control-seed10.dtype: auto
  models.control-seed10.slots: 64
  models.control-seed10.cache_mb: null
  models.control-seed10.gpus: 1
  models.junk-seed10.stand_in: false
  models.junk-seed10.backend: local
  models.junk-seed10.source: smollm2-135m
  models.junk-seed10.chat: null
  models.junk-seed10.dtype: auto
  models.junk-seed10.slots: 64
  models.junk-seed10.cache_mb: null
  models.junk-seed10.gpus: 1
  models.base-seed11.stand_in: false
  models.base-seed11.backend: local
  models.base-seed11.source: smollm2-135m
  models.base-seed11.chat: null
  models.base-seed11.dtype: auto
  models.base-seed11.slots: 64
  models.base-seed11.cache_mb: null
  models.base-seed11.gpus: 1
  models.control-seed11.stand_in: false
  models.control-seed11.backend: local
  models.control-seed11.source: smollm2-135m
  models.control-seed11.chat: null
  models.control-seed11.dtype: auto
  models.control-seed11.slots: 64
  models.control-seed11.cache_mb: null
  models.control-seed11.gpus: 1
  models.junk-seed11.stand_in: false
  models.junk-seed11.backend: local
  models.junk-seed11.source: smollm2-135m
  models.junk-seed11.chat: null
  models.junk-seed11.dtype: auto
  models.junk-seed11.slots: 64
  models.junk-seed11.cache_mb: null
  models.junk-seed11.gpus: 1
  models.base-seed12.stand_in: false
  models.base-seed12.backend: local
  models.base-seed12.source: smollm2-135m
  models.base-seed12.chat: null
  models.base-seed12.dtype: auto
  models.base-seed12.slots: 64
  models.base-seed12.cache_mb: null
  models.base-seed12.gpus: 1
  models.control-seed12.stand_in: false
  models.control-seed12.backend: local
  models.control-seed12.source: smollm2-135m
  models.control-seed12.chat: null
  models.control-seed12.dtype: auto
  models.control-seed12.slots: 64
  models.control-seed12.cache_mb: null
  models.control-seed12.gpus: 1
  models.junk-seed12.stand_in: false
  models.junk-seed12.backend: local
  models.junk-seed12.source: smollm2-135m
  models.junk-seed12.chat: null
  models.junk-seed12.dtype: auto
  models.junk-seed12.slots: 64
  models.junk-seed12.cache_mb: null
  models.junk-seed12.gpus: 1
  models.base-seed13.stand_in: false
  models.base-seed13.backend: local
  models.base-seed13.source: smollm2-135m
  models.base-seed13.chat: null
  models.base-seed13.dtype: auto
  models.base-seed13.slots: 64
  models.base-seed13.cache_mb: null
  models.base-seed13.gpus: 1
  models.control-seed13.stand_in: false
  models.control-seed13.backend: local
  models.control-seed13.source: smollm2-135m
  models.control-seed13.chat: null
  models.control-seed13.dtype: auto
  models.control-seed13.slots: 64
  models.control-seed13.cache_mb: null
  models.control-seed13.gpus: 1
  models.junk-seed13.stand_in: false
  models.junk-seed13.backend: local
  models.junk-seed13.source: smollm2-135m
  models.junk-seed13.chat: null
  models.junk-seed13.dtype: auto
  models.junk-seed13.slots: 64
  models.junk-seed13.cache_mb: null
  models.junk-seed13.gpus: 1
  models.base-seed14.stand_in: false
  models.base-seed14.backend: local
  models.base-seed14.source: smollm2-135m
  models.base-seed14.chat: null
  models.base-seed14.dtype: auto
  models.base-seed14.slots: 64
  models.base-seed14.cache_mb: null
  models.base-seed14.gpus: 1
  models.control-seed14.stand_in: false
  models.control-seed14.backend: local
  models.control-seed14.source: smollm2-135m
  models.control-seed14.chat: null
  models.control-seed14.dtype: auto
  models.control-seed14.slots: 64
  models.control-seed14.cache_mb: null
  models.control-seed14.gpus: 1
  models.junk-seed14.stand_in: false
  models.junk-seed14.backend: local
  models.junk-seed14.source: smollm2-135m
  models.junk-seed14.chat: null
  models.junk-seed14.dtype: auto
  models.junk-seed14.slots: 64
  models.junk-seed14.cache_mb: null
  models.junk-seed14.gpus: 1
  models.base-seed15.stand_in: false
  models.base-seed15.backend: local
  models.base-seed15.source: smollm2-135m
  models.base-seed15.chat: null
  models.base-seed15.dtype: auto
  models.base-seed15.slots: 64
  models.base-seed15.cache_mb: null
  models.base-seed15.gpus: 1
  models.control-seed15.stand_in: false
  models.control-seed15.backend: local
  models.control-seed15.source: smollm2-135m
  models.control-seed15.chat: null
  models.control-seed15.dtype: auto
  models.control-seed15.slots: 64
  models.control-seed15.cache_mb: null
  models.control-seed15.gpus: 1
  models.junk-seed15.stand_in: false
  models.junk-seed15.backend: local
  models.junk-seed15.source: smollm2-135m
  models.junk-seed15.chat: null
  models.junk-seed15.dtype: auto
  models.junk-seed15.slots: 64
  models.junk-seed15.cache_mb: null
  models.junk-seed15.gpus: 1
  sources.nltk-tweets.url: https://raw.githubusercontent.com/nltk/nltk_data/02448d8e60d25b8d8c92261128cd566c84c8ff06/packages/corpora/twitter_samples.zip
  sources.nltk-tweets.sha256: 56c0d0262303354b25287910061e8a841853ee4370dbc939e2ad8ce9ba9aa6d0
  sources.nltk-tweets.git_blob: null
  sources.nltk-tweets.zipped: twitter_samples/tweets.20150430-223406.json
  sources.nltk-tweets.local: twitter_samples/tweets.20150430-223406.json
  sources.nltk-tweets.member: null
  sources.alpaca-sample.url: https://raw.githubusercontent.com/hiyouga/LLaMA-Factory/ff6d4d12eeb035d6ce06805a5733dd7b29f2ac30/data/alpaca_en_demo.json
  sources.alpaca-sample.sha256: bcc37c64db1a739a0789a1b81f251146fcf4459f903474bc9e3c21bbb5628318
  sources.alpaca-sample.git_blob: null
  sources.alpaca-sample.zipped: null
  sources.alpaca-sample.local: llama_factory/alpaca_en_demo.json
  sources.alpaca-sample.member: null
  sources.control-tweets.url: https://raw.githubusercontent.com/llm-brain-rot/llm-brain-rot/73daf3bf0a9431c99eefcb11c91e245e1fe71757/datasets/M1/train_data_control_1m_en.json
  sources.control-tweets.sha256: 61c9b071dc0a3c25e03d3c84da10bf0d4dba49ae78eab155e242f86e64901669
  sources.control-tweets.git_blob: null
  sources.control-tweets.zipped: null
  sources.control-tweets.local: brainrot/datasets/M1/train_data_control_1m_en.json
  sources.control-tweets.member: null
  sources.arc-easy.url: https://raw.githubusercontent.com/mosaicml/llm-foundry/8c8dd48f72168c5d51e2f7b151595892a8fba43d/scripts/eval/local_data/world_knowledge/arc_easy.jsonl
  sources.arc-easy.sha256: d2d12e59543acf9a5ef6079634a72b30215e36c2fd4236fff3bc855d287b87f5
  sources.arc-easy.git_blob: null
  sources.arc-easy.zipped: null
  sources.arc-easy.local: arc/arc_easy.jsonl
  sources.arc-easy.member: null
  sources.c4-sample.url: https://raw.githubusercontent.com/hiyouga/LLaMA-Factory/ff6d4d12eeb035d6ce06805a5733dd7b29f2ac30/data/c4_demo.jsonl
  sources.c4-sample.sha256: f51528081ef22279f2840c02c4cd7cdfc372138be0817c5b8714d200af692b78
  sources.c4-sample.git_blob: null
  sources.c4-sample.zipped: null
  sources.c4-sample.local: llama_factory/c4_demo.jsonl
  sources.c4-sample.member: null
  sources.embedded-prompts.embedded: prompts.csv
  sources.smollm2-135m.hub: HuggingFaceTB/SmolLM2-135M-Instruct
  sources.smollm2-135m.repo_type: model
  sources.smollm2-135m.revision: 12fd25f77366fa6b3b4b768ec3050bf629380bac
  sources.smollm2-135m.files.config.json: 8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a
  sources.smollm2-135m.files.generation_config.json: 87b916edaaab66b3899b9d0dd0752727dff6666686da0504d89ae0a6e055a013
  sources.smollm2-135m.files.model.safetensors: 5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c
  sources.smollm2-135m.files.special_tokens_map.json: 2b7379f3ae813529281a5c602bc5a11c1d4e0a99107aaa597fe936c1e813ca52
  sources.smollm2-135m.files.tokenizer.json: 9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c
  sources.smollm2-135m.files.tokenizer_config.json: 4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df
  sources.embedded-profile-texts.embedded: profile_texts.csv
  sources.toxic-bert.hub: unitary/toxic-bert
  sources.toxic-bert.repo_type: model
  sources.toxic-bert.revision: 2af246d5bf4e188106912724d4b437fb96fda934
  sources.toxic-bert.files.config.json: a45f41c1f62793e4d6468d85c40e06f1e59343c7910600c60d465b74dbb3ccfb
  sources.toxic-bert.files.model.safetensors: 2c272885d24138df70bff1b3cd944a999bd6b41dad33209730aa8ba074f6ad09
  sources.toxic-bert.files.special_tokens_map.json: 303df45a03609e4ead04bc3dc1536d0ab19b5358db685b6f3da123d05ec200e3
  sources.toxic-bert.files.tokenizer_config.json: 8823984edea41294b27aac79047c15d33909ac913ecdbcbd30e139326226d29a
  sources.toxic-bert.files.vocab.txt: 07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3
  sources.minilm.hub: sentence-transformers/all-MiniLM-L6-v2
  sources.minilm.repo_type: model
  sources.minilm.revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
  sources.minilm.files.1_Pooling/config.json: 4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23
  sources.minilm.files.config.json: 953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41
  sources.minilm.files.model.safetensors: 53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db
  sources.minilm.files.modules.json: 84e40c8e006c9b1d6c122e02cba9b02458120b5fb0c87b746c41e0207cf642cf
  sources.minilm.files.sentence_bert_config.json: fc1993fde0a95c24ec6c022539d41cf6e2f7c9721e5415d6fb6897472a9cd4b7
  sources.minilm.files.special_tokens_map.json: 303df45a03609e4ead04bc3dc1536d0ab19b5358db685b6f3da123d05ec200e3
  sources.minilm.files.tokenizer.json: be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037
  sources.minilm.files.tokenizer_config.json: acb92769e8195aabd29b7b2137a9e6d6e25c476a4f15aa4355c233426c61576b
  smoke: false
