# Every model that a study can name. docs/models.md explains the keys.

smollm2-135m: {backend: local, source: smollm2-135m}
smollm2-135m-base: {backend: local, source: smollm2-135m-base}
smollm2-360m: {backend: local, source: smollm2-360m}
smollm2-360m-base: {backend: local, source: smollm2-360m-base}
smollm2-1.7b: {backend: local, source: smollm2-1.7b, cache_mb: 4000}

llama-3-8b: {backend: local, source: llama-3-8b}
llama-3-70b: {backend: local, source: llama-3-70b, gpus: 4}
llama-3-70b-base: {backend: local, source: llama-3-70b-base, gpus: 4}
mistral-7b: {backend: local, source: mistral-7b}
mixtral-8x7b: {backend: local, source: mixtral-8x7b, gpus: 2}
mixtral-8x7b-base: {backend: local, source: mixtral-8x7b-base, gpus: 2}
qwen2.5-0.5b: {backend: local, source: qwen2.5-0.5b}
qwen2.5-7b: {backend: local, source: qwen2.5-7b}
qwen3-4b: {backend: local, source: qwen3-4b}
llama-3.1-8b: {backend: local, source: llama-3.1-8b}
mistral-7b-v0.3: {backend: local, source: mistral-7b-v0.3}
mathstral-7b: {backend: local, source: mathstral-7b}
gemma-2-9b: {backend: local, source: gemma-2-9b}
qwen2.5-1.5b: {backend: local, source: qwen2.5-1.5b}
qwen2.5-3b: {backend: local, source: qwen2.5-3b}
qwen2.5-math-7b: {backend: local, source: qwen2.5-math-7b}
deepseek-math-7b: {backend: local, source: deepseek-math-7b}

# The hosted models carry the names that the papers give. None has been called from here, and a provider may reject an
# option. `llm-decay doctor` asks each provider whether it still has them. docs/paper.md says how to do without the retired.
gpt-4o-mini: &openai
  backend: remote
  name: gpt-4o-mini-2024-07-18
  base_url: https://api.openai.com/v1
  api_key_env: OPENAI_API_KEY
gpt-4o: {<<: *openai, name: gpt-4o-2024-11-20, max_reply_tokens: 16000}
gpt-4o-2024-08: {<<: *openai, name: gpt-4o-2024-08-06}
gpt-4.1: {<<: *openai, name: gpt-4.1-2025-04-14}
gpt-5.1: &reasoning
  <<: *openai
  name: gpt-5.1-2025-11-13
  max_tokens_field: max_completion_tokens
  rejects: [top_p]
gpt-5.2: {<<: *reasoning, name: gpt-5.2-2025-12-11}
gpt-5.4: {<<: *reasoning, name: gpt-5.4-2026-03-05}

gpt-3.5-turbo: {<<: *openai, name: gpt-3.5-turbo-0125, retired: {since: 2026-10-23, successor: gpt-5.6-terra}}
o1: {<<: *reasoning, name: o1-2024-12-17, retired: {since: 2026-10-23, successor: gpt-5.6-sol}}
o3: {<<: *reasoning, name: o3-2025-04-16, retired: {since: 2026-12-11, successor: gpt-5.6-sol}}
gpt-5: {<<: *reasoning, name: gpt-5-2025-08-07, retired: {since: 2026-12-11, successor: gpt-5.6-sol}}
gpt-5-mini: {<<: *reasoning, name: gpt-5-mini-2025-08-07, retired: {since: 2026-12-11, successor: gpt-5.6-terra}}
gpt-5-nano: {<<: *reasoning, name: gpt-5-nano-2025-08-07, retired: {since: 2026-12-11, successor: gpt-5.6-luna}}
# Their successors, which no paper ran. Users report that these refuse any temperature but 1.
gpt-5.6-sol: &successor {<<: *reasoning, name: gpt-5.6-sol, rejects: [temperature, top_p]}
gpt-5.6-terra: {<<: *successor, name: gpt-5.6-terra}
gpt-5.6-luna: {<<: *successor, name: gpt-5.6-luna}

claude-sonnet-4.6: &anthropic
  backend: remote
  name: claude-sonnet-4-6
  base_url: https://api.anthropic.com/v1
  api_key_env: ANTHROPIC_API_KEY
  rejects: [top_p, seed]
claude-opus-4.6: {<<: *anthropic, name: claude-opus-4-6}

gemini-3-flash: &google
  backend: remote
  name: gemini-3-flash-preview
  base_url: https://generativelanguage.googleapis.com/v1beta/openai
  api_key_env: GEMINI_API_KEY
  rejects: [seed]
gemini-3.1-pro: {<<: *google, name: gemini-3.1-pro-preview}

# No paper ran grok-4.3. It now answers the calls that ask for grok-4.
grok-4.3: &xai {backend: remote, name: grok-4.3, base_url: "https://api.x.ai/v1", api_key_env: XAI_API_KEY}
grok-4: {<<: *xai, name: grok-4, retired: {since: 2026-05-15, successor: grok-4.3}}

# Several providers serve these. Name yours in the two variables.
gpt-oss-120b: &hosted
  backend: remote
  name: gpt-oss-120b
  base_url_env: LLM_DECAY_BASE_URL
  api_key_env: LLM_DECAY_API_KEY
gpt-5-chat: {<<: *hosted, name: gpt-5-chat} # the paper's snapshot is of 2025-10-03
mistral-large-3: {<<: *hosted, name: Mistral-Large-3}
kimi-k2.5: {<<: *hosted, name: moonshotai/Kimi-K2.5}
