"""Batched logits against each family's own, far beyond its window."""

from random import Random

import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM

import toys
from llm_decay.models import slot_decoder
from llm_decay.models.cpu_weights import pack_for_onednn, transpose_storage
from llm_decay.models.decoders import PlainDecoder, Sequence
from llm_decay.models.llama_forward import LlamaForward
from llm_decay.models.slot_decoder import SlotDecoder, best_decoder

WINDOW = {"sliding_window": 9}
MIXED = WINDOW | {"layer_types": ["sliding_attention", "full_attention"]}
LLAMA3 = {"rope_type": "llama3", "factor": 8.0, "low_freq_factor": 1.0, "high_freq_factor": 4.0, "rope_theta": 1e4}
YARN = {"rope_type": "yarn", "factor": 16.0, "rope_theta": 1e4, "original_max_position_embeddings": 16}
FAMILIES = {
    "llama": {"rope_parameters": LLAMA3 | {"original_max_position_embeddings": 16}, "mlp_bias": True},
    "mistral": WINDOW,
    "ministral": MIXED,
    "ministral3": {"rope_parameters": YARN | {"llama_4_scaling_beta": 0.5}},
    "mixtral": WINDOW | {"num_local_experts": 4},
    "qwen2": MIXED | {"use_sliding_window": True},
    "qwen3": {},
    "phi3": WINDOW,
    "gemma2": WINDOW | {"attn_logit_softcapping": 2.0, "query_pre_attn_scalar": 4},
    "gemma3_text": MIXED | {"query_pre_attn_scalar": 4},
    "gpt_oss": WINDOW | {"num_local_experts": 4, "num_experts_per_tok": 2, "rope_parameters": YARN},
}


def model_of(kind, **changes):
    torch.manual_seed(0)
    shape = toys.SHAPE | {"vocab_size": 90, "num_key_value_heads": 2, "head_dim": 8, "max_position_embeddings": 256}
    config = AutoConfig.for_model(kind, pad_token_id=1, bos_token_id=0, eos_token_id=1, **shape | changes)
    model = AutoModelForCausalLM.from_config(config, attn_implementation="eager").eval()
    for weight in model.parameters():
        weight.data.normal_(0, 0.4)
    return model


@pytest.mark.parametrize("kind", FAMILIES)
@torch.inference_mode()
def test_every_step_of_a_batch_has_the_models_own_logits(kind, monkeypatch):
    # So that prompts are read in parts, beside replies.
    monkeypatch.setitem(slot_decoder._PROMPT_TOKENS, "cpu", 23)
    model, random = model_of(kind, **FAMILIES[kind]), Random(0)
    stem = random.choices(range(2, 90), k=20)
    texts = [stem[: random.choice([0, 20])] + random.choices(range(2, 90), k=k) for k in (13, 50, 14, 30, 25, 40, 16)]
    own = [model(torch.tensor([text])).logits[0] for text in texts]
    decoder = best_decoder(model, 3, 2**24)
    assert isinstance(decoder, SlotDecoder)
    assert isinstance(decoder._forward, LlamaForward) == (kind in ("llama", "mistral", "qwen2"))

    new = [random.randint(3, 12) for _ in texts]
    sequences = [Sequence(text[:-count], len(text)) for text, count in zip(texts, new, strict=True)]
    waiting, checked = list(sequences), 0
    while checked < sum(new):
        while waiting and decoder.admit(waiting[0]):
            waiting.pop(0)
        for sequence, logits in zip(*decoder.step(), strict=True):
            number, length = sequences.index(sequence), len(sequence.tokens)
            torch.testing.assert_close(logits, own[number][length - 1], atol=2e-4, rtol=0)
            sequence.tokens.append(texts[number][length])
            checked += 1
            if length + 1 == sequence.limit:
                decoder.release(sequence)


@torch.inference_mode()
def test_a_window_that_attention_is_not_told_of_is_not_batched():
    model = model_of("gemma3_text", **MIXED)
    model.model.layers[0].self_attn.sliding_window = None
    assert isinstance(best_decoder(model, 3, 2**24), PlainDecoder)


@torch.inference_mode()
def test_a_llama_that_computes_otherwise_goes_through_its_own_code():
    model = model_of("llama")
    model.model.layers[0].register_forward_hook(lambda layer, given, hidden: -hidden)
    decoder = best_decoder(model, 3, 2**24)
    assert isinstance(decoder, SlotDecoder)
    assert not isinstance(decoder._forward, LlamaForward)


@pytest.mark.parametrize("arrange", [transpose_storage, pack_for_onednn])
@torch.inference_mode()
def test_our_forward_pass_rounds_as_transformers_does(arrange):
    arrange(model := model_of("llama"))
    logits = []
    for decoder in (best_decoder(model, 2, 2**24), SlotDecoder(model, 2, 2**24)):
        decoder.admit(Sequence(list(range(40, 80)), 64))
        logits.append(decoder.step()[1])
    torch.testing.assert_close(*logits, rtol=0, atol=0 if arrange is transpose_storage else 1e-5)
