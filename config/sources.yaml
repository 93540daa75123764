# Everything that comes from outside, named once. The rule `fetch` gets each and checks its hashes.
# With LLM_DECAY_DATA set, a source is read from there instead: at `local`, or at the repository's id.

# Models. All Apache-2.0.
smollm2-135m:
  hub: HuggingFaceTB/SmolLM2-135M-Instruct
  revision: 12fd25f77366fa6b3b4b768ec3050bf629380bac
  files:
    config.json: 8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a
    generation_config.json: 87b916edaaab66b3899b9d0dd0752727dff6666686da0504d89ae0a6e055a013
    model.safetensors: 5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c
    special_tokens_map.json: 2b7379f3ae813529281a5c602bc5a11c1d4e0a99107aaa597fe936c1e813ca52
    tokenizer.json: 9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c
    tokenizer_config.json: 4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df
smollm2-360m:
  hub: HuggingFaceTB/SmolLM2-360M-Instruct
  revision: a10cc1512eabd3dde888204e902eca88bddb4951
  files:
    config.json: 224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee
    generation_config.json: 87b916edaaab66b3899b9d0dd0752727dff6666686da0504d89ae0a6e055a013
    model.safetensors: e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e
    special_tokens_map.json: 2b7379f3ae813529281a5c602bc5a11c1d4e0a99107aaa597fe936c1e813ca52
    tokenizer.json: 9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c
    tokenizer_config.json: 4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df
smollm2-1.7b:
  hub: HuggingFaceTB/SmolLM2-1.7B-Instruct
  revision: 31b70e2e869a7173562077fd711b654946d38674
  files:
    config.json: 994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea
    generation_config.json: 87b916edaaab66b3899b9d0dd0752727dff6666686da0504d89ae0a6e055a013
    model.safetensors: f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8
    special_tokens_map.json: 2b7379f3ae813529281a5c602bc5a11c1d4e0a99107aaa597fe936c1e813ca52
    tokenizer.json: 9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c
    tokenizer_config.json: 4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df
toxic-bert:
  hub: unitary/toxic-bert
  revision: 2af246d5bf4e188106912724d4b437fb96fda934
  files:
    config.json: a45f41c1f62793e4d6468d85c40e06f1e59343c7910600c60d465b74dbb3ccfb
    model.safetensors: 2c272885d24138df70bff1b3cd944a999bd6b41dad33209730aa8ba074f6ad09
    special_tokens_map.json: 303df45a03609e4ead04bc3dc1536d0ab19b5358db685b6f3da123d05ec200e3
    tokenizer_config.json: 8823984edea41294b27aac79047c15d33909ac913ecdbcbd30e139326226d29a
    vocab.txt: 07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3

# The papers' open models, each under its own terms; Llama's and Mistral's need HF_TOKEN. The papers name no
# revisions, so these are our choice. They have not been fetched from here, so the commit hash alone pins
# them; the fetch's receipt lists the hash of each file, ready to be copied into `files`.
llama-3-8b: {hub: meta-llama/Meta-Llama-3-8B-Instruct, revision: 8afb486c1db24fe5011ec46dfbe5b5dccdb575c2}
llama-3-70b: {hub: meta-llama/Meta-Llama-3-70B-Instruct, revision: 50fd307e57011801c7833c87efa1984ddf2db42f}
mistral-7b: {hub: mistralai/Mistral-7B-Instruct-v0.2, revision: 63a8b081895390a26e140280378bc85ec8bce07a}
mixtral-8x7b: {hub: mistralai/Mixtral-8x7B-Instruct-v0.1, revision: eba92302a2861cdc0098cc54bc9f17cb2c47eb61}
qwen2.5-0.5b: {hub: Qwen/Qwen2.5-0.5B-Instruct, revision: 7ae557604adf67be50417f59c2c2f167def9a775}
qwen2.5-7b: {hub: Qwen/Qwen2.5-7B-Instruct, revision: a09a35458c702b33eeacc393d103063234e8bc28}
qwen3-4b: {hub: Qwen/Qwen3-4B-Instruct-2507, revision: cdbee75f17c01a7cc42f958dc650907174af0554}

# The Brain Rot paper's corpus. It states no licence, and has not been fetched from here either.
tweets: &tweets
  hub: enryu43/twitter100m_tweets
  repo_type: dataset
  revision: 5d742bec6f777adf262006017cd3b67e985b0874
  files: {"data/*.parquet": null}
tweets-first-shard:
  <<: *tweets
  files: {"data/train-00000-*.parquet": null}

# Alpaca (Taori and others, 2023), CC BY-NC 4.0.
alpaca:
  hub: tatsu-lab/alpaca
  repo_type: dataset
  revision: dce01c9b08f87459cf36a430d809084718273017
  files:
    data/train-00000-of-00001-a09b74b3ef9c3b56.parquet: 06391b656a06fd3fb9d213160ef2398796c3b7f3dc75ef1e3ced30d461517073
# The 999 examples that the Brain Rot release tunes on.
alpaca-sample:
  url: https://raw.githubusercontent.com/hiyouga/LLaMA-Factory/ff6d4d12eeb035d6ce06805a5733dd7b29f2ac30/data/alpaca_en_demo.json
  sha256: bcc37c64db1a739a0789a1b81f251146fcf4459f903474bc9e3c21bbb5628318
  local: llama_factory/alpaca_en_demo.json

# The test sets of AI2's ARC (Clark and others, 2018), under ARC's own terms.
arc-easy:
  url: https://raw.githubusercontent.com/mosaicml/llm-foundry/8c8dd48f72168c5d51e2f7b151595892a8fba43d/scripts/eval/local_data/world_knowledge/arc_easy.jsonl
  sha256: d2d12e59543acf9a5ef6079634a72b30215e36c2fd4236fff3bc855d287b87f5
  local: arc/arc_easy.jsonl
arc-challenge:
  url: https://raw.githubusercontent.com/mosaicml/llm-foundry/8c8dd48f72168c5d51e2f7b151595892a8fba43d/scripts/eval/local_data/world_knowledge/arc_challenge.jsonl
  sha256: 1ae3aeedf1951d881cbd5c2e3a31e78a1993d251479afbe4cb413b6707244636
  local: arc/arc_challenge.jsonl

# The telephone paper's starting texts. No licence is stated, and some are abusive: do not pass them on.
telephone-texts:
  url: https://raw.githubusercontent.com/jeremyperez2/TelephoneGameLLM/1b43c3d4c11922e8e4308cf95d1318882ea7e1cd/llm_culture/data/parameters/stories.json
  sha256: 33d893d1d205c609fda7547750331d6e4bbc03c76d8bf68cfdbce2cbcebd7e40
  local: telephone.tar.xz
  member: telephone/llm_culture/data/parameters/stories.json

# The 234 public environments of DELEGATE-52, CDLA-Permissive-2.0.
delegate52:
  hub: microsoft/delegate52
  repo_type: dataset
  revision: 9d325644687cc69533f8070e4decfc9cbf057b12
  files:
    delegate52.jsonl: 5618f5ab6394e1d2befde3bc8dd50e247bbc872472999eafd9f075c734b488d4

# Synthetic, written for this project: see src/llm_decay/data/README.md.
embedded-posts: {embedded: posts.csv}
embedded-instructions: {embedded: instructions.csv}
embedded-questions: {embedded: questions.jsonl}
embedded-texts: {embedded: starting_texts.csv}
embedded-environments: {embedded: environments.json}
