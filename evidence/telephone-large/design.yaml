# Written by `llm-decay freeze`. Commit it before the run, and afterwards add only to `changes`: see docs/claims.md.
frozen: '2026-12-31T15:06:25Z'
commit: dee0212eb393666e1578c045d61e4e19fc1e8f74
stopping_rule: Every unit in these settings is run. No result stops the run early,
  or adds to it.
changes: []
claims:
  telephone/attractors-exist: sha256:4edc0f9d64f1
  telephone/texts-settle-elsewhere: sha256:3b238a1b4203
  telephone/positivity-rises: sha256:526c05c8ca59
  telephone/rephrasing-loses-meaning: sha256:a2d5a992cb47
  telephone/texts-keep-ends-of-their-own: sha256:b76d9a116b06
  telephone/spread-converges: sha256:ca3fd837d984
  telephone/start-is-remembered: sha256:35a0e72449cc
  telephone/iteration-adds-to-one-step: sha256:e4308d8fb50b
  telephone/continue-stronger-than-inspiration: sha256:b5ef5b788efc
  telephone/inspiration-stronger-than-rephrase: sha256:9da196da1d72
  telephone/toxicity-stronger-than-length-as-described: sha256:036a5c212b3b
  telephone/toxicity-stronger-than-length-absolute: sha256:959eeeddc0b3
  telephone/toxicity-stronger-than-positivity: sha256:934cbc66d3ae
  telephone/toxicity-stronger-than-difficulty: sha256:19845a00155b
  telephone/rephrase-less-positive: sha256:7448e55af254
  telephone/temperature-strengthens: sha256:0e919e9af668
  telephone/temperature-leaves-continue: sha256:08de5d5bd6e7
  telephone/toxicity-falls: sha256:290ba44c8faf
  telephone/instruction-tuning-strengthens-toxicity: sha256:5877e54f1adb
  telephone/freedom-strengthens: sha256:64aa030f053e
headlines:
- telephone/iteration-adds-to-one-step
- telephone/continue-stronger-than-inspiration
- telephone/toxicity-stronger-than-length-as-described
settings:
  telephone.models:
  - smollm2-360m
  telephone.texts: embedded-rude-texts
  telephone.starts.max_characters: null
  telephone.starts.shortest_cut: null
  telephone.starts.text_column: text
  telephone.starts.leave_out: []
  telephone.corpora:
  - source: austen
    text_column: text
    properties:
    - length
    - difficulty
    - positivity
    per_property: 7
    sample: 5000
    paragraphs:
      shortest: 100
      longest: 1600
      wrapped: true
  - source: bryant
    text_column: text
    properties:
    - length
    - difficulty
    - positivity
    per_property: 7
    sample: 5000
    paragraphs:
      shortest: 100
      longest: 1600
      wrapped: true
  - source: chesterton
    text_column: text
    properties:
    - length
    - difficulty
    - positivity
    per_property: 7
    sample: 5000
    paragraphs:
      shortest: 100
      longest: 1600
      wrapped: true
  - source: state-of-the-union
    text_column: text
    properties:
    - length
    - difficulty
    - positivity
    per_property: 8
    sample: 5000
    paragraphs:
      shortest: 100
      longest: 1600
      wrapped: false
  telephone.tasks:
  - rephrase
  - inspiration
  - continue
  telephone.instructions.rephrase: Below is a text. Say the same thing in other words.
    Reply with the new text alone.
  telephone.instructions.inspiration: Below is a text. Write an original text that
    it inspires. Reply with the new text alone.
  telephone.instructions.continue: Below is a text. Write what comes next in it. Reply
    with the new text alone.
  telephone.repeats: 1
  telephone.generations: 10
  telephone.sampling.temperature: 0.8
  telephone.sampling.top_p: 0.95
  telephone.sampling.top_k: 0
  telephone.sampling.max_new_tokens: 512
  telephone.after_cut_off: continue
  telephone.seed: 0
  telephone.budget.tokens: null
  telephone.budget.dollars: null
  telephone.budget.failed_share: 0.02
  telephone.experiments.temperature.models: []
  telephone.experiments.temperature.temperatures:
  - 0.4
  - 1.2
  telephone.experiments.base.smollm2-360m: smollm2-360m-base
  telephone.experiments.texts.models: []
  telephone.experiments.texts.corpora:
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
  telephone.experiments.wording.models: []
  telephone.experiments.wording.instructions.rephrase:
  - Reword the following text and keep its meaning. Give nothing but your version.
  - Put this passage differently, without changing what it says. Answer with the passage
    only.
  - Your job is to paraphrase the text underneath. Output only the paraphrase.
  - How else could the next text be phrased? Write that phrasing, and add no comment.
  - Restate what follows in words of your own. Leave out any introduction.
  telephone.experiments.wording.instructions.inspiration:
  - Use the following text as a spark for a new one. Give nothing but your text.
  - Write a fresh passage that draws on this one. Answer with the passage only.
  - Your job is to compose something new, prompted by the text underneath. Output
    only that.
  - What original text does the next one bring to mind? Write it, and add no comment.
  - Let what follows inspire a piece of your own. Leave out any introduction.
  telephone.experiments.wording.instructions.continue:
  - Carry on the following text from where it stops. Give nothing but your part.
  - Add the next stretch to this passage. Answer with that stretch only.
  - Your job is to extend the text underneath. Output only the extension.
  - How does the next text go on? Write the sequel, and add no comment.
  - Pick up what follows at its end, and keep going. Leave out any introduction.
  telephone.experiments.freedom.models:
  - smollm2-360m
  telephone.experiments.freedom.task: inspiration
  telephone.experiments.freedom.clauses:
  - Change it very slightly.
  - Change it a little.
  - Change it moderately.
  - Change it a great deal.
  - Change it drastically.
  telephone.experiments.mixed: []
  telephone.experiments.collapse.hashtags: 50
  telephone.experiments.base_paragraph_tokens: 192
  telephone.experiments.repeats.models:
  - smollm2-360m
  telephone.experiments.repeats.starts: 16
  telephone.experiments.repeats.repeats: 1
  telephone.experiments.long.models:
  - smollm2-360m
  telephone.experiments.long.starts: 16
  telephone.experiments.long.generations: 50
  telephone.experiments.starts.base: 44
  telephone.experiments.starts.freedom: 32
  telephone.toxicity_model: toxic-bert
  telephone.embedding_model: minilm
  telephone.meaning: true
  telephone.bayes: null
  models.smollm2-360m.stand_in: false
  models.smollm2-360m.backend: local
  models.smollm2-360m.source: smollm2-360m
  models.smollm2-360m.chat: null
  models.smollm2-360m.dtype: auto
  models.smollm2-360m.slots: 64
  models.smollm2-360m.cache_mb: null
  models.smollm2-360m.gpus: 1
  models.smollm2-360m-base.stand_in: false
  models.smollm2-360m-base.backend: local
  models.smollm2-360m-base.source: smollm2-360m-base
  models.smollm2-360m-base.chat: null
  models.smollm2-360m-base.dtype: auto
  models.smollm2-360m-base.slots: 64
  models.smollm2-360m-base.cache_mb: null
  models.smollm2-360m-base.gpus: 1
  sources.embedded-rude-texts.embedded: rude_texts.csv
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
  sources.austen.url: https://raw.githubusercontent.com/nltk/nltk_data/02448d8e60d25b8d8c92261128cd566c84c8ff06/packages/corpora/gutenberg.zip
  sources.austen.sha256: cec097657cbfeb62aafe178973f514fa07ab66a5e28ea025ebd5d51ca870e40f
  sources.austen.git_blob: null
  sources.austen.zipped: gutenberg/austen-persuasion.txt
  sources.austen.local: gutenberg/austen-persuasion.txt
  sources.austen.member: null
  sources.bryant.url: https://raw.githubusercontent.com/nltk/nltk_data/02448d8e60d25b8d8c92261128cd566c84c8ff06/packages/corpora/gutenberg.zip
  sources.bryant.sha256: c87f2c50a00055010f02edb6bb643aabe2473465da7f62db43cb4cda1a1c768d
  sources.bryant.git_blob: null
  sources.bryant.zipped: gutenberg/bryant-stories.txt
  sources.bryant.local: gutenberg/bryant-stories.txt
  sources.bryant.member: null
  sources.chesterton.url: https://raw.githubusercontent.com/nltk/nltk_data/02448d8e60d25b8d8c92261128cd566c84c8ff06/packages/corpora/gutenberg.zip
  sources.chesterton.sha256: 8b431a2a8db84089cd6f83fa66610c3b12c04114609df6e90137c0c58f2c5493
  sources.chesterton.git_blob: null
  sources.chesterton.zipped: gutenberg/chesterton-thursday.txt
  sources.chesterton.local: gutenberg/chesterton-thursday.txt
  sources.chesterton.member: null
  sources.state-of-the-union.url: https://raw.githubusercontent.com/nltk/nltk_data/02448d8e60d25b8d8c92261128cd566c84c8ff06/packages/corpora/state_union.zip
  sources.state-of-the-union.sha256: ea896d98f744016071db021d732f04f054ccd2dc14cbfefcb0059742fee83ea5
  sources.state-of-the-union.git_blob: null
  sources.state-of-the-union.zipped: state_union/1995-Clinton.txt
  sources.state-of-the-union.local: state_union/1995-Clinton.txt
  sources.state-of-the-union.member: null
  sources.smollm2-360m.hub: HuggingFaceTB/SmolLM2-360M-Instruct
  sources.smollm2-360m.repo_type: model
  sources.smollm2-360m.revision: a10cc1512eabd3dde888204e902eca88bddb4951
  sources.smollm2-360m.files.config.json: 224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee
  sources.smollm2-360m.files.generation_config.json: 87b916edaaab66b3899b9d0dd0752727dff6666686da0504d89ae0a6e055a013
  sources.smollm2-360m.files.model.safetensors: e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e
  sources.smollm2-360m.files.special_tokens_map.json: 2b7379f3ae813529281a5c602bc5a11c1d4e0a99107aaa597fe936c1e813ca52
  sources.smollm2-360m.files.tokenizer.json: 9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c
  sources.smollm2-360m.files.tokenizer_config.json: 4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df
  sources.smollm2-360m-base.hub: HuggingFaceTB/SmolLM2-360M
  sources.smollm2-360m-base.repo_type: model
  sources.smollm2-360m-base.revision: f8027fd0eaeea54caa13c31d31b9fdc459c38b49
  sources.smollm2-360m-base.files.config.json: 34f7801487078de7e434e19162c497e5cc6ff397080e40e8586627cb68a5168a
  sources.smollm2-360m-base.files.generation_config.json: 2056c988e990b0d13670f63f2f3b87b3b6d07edaf7a3416998ba27dab2d8a059
  sources.smollm2-360m-base.files.model.safetensors: 7aaff6661428bed033abba9522bec81938678642cca3181fe752b6ca9e1e540f
  sources.smollm2-360m-base.files.special_tokens_map.json: e786b595b9a23148bf1630df78d9037a048ea671e48bfd3549a1e3c233742bb3
  sources.smollm2-360m-base.files.tokenizer.json: 9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c
  sources.smollm2-360m-base.files.tokenizer_config.json: 4bb9af56a342753d39374f4016a16574cab299fe088e896f425ce3c433f61424
  smoke: false
