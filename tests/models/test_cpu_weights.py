import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM

from llm_decay.models import cpu_weights


def model_and_logits(kind):
    torch.manual_seed(0)
    shape = {"hidden_size": 48, "intermediate_size": 80, "num_hidden_layers": 2, "vocab_size": 90, "pad_token_id": 0}
    config = AutoConfig.for_model(kind, num_attention_heads=4, num_key_value_heads=2, head_dim=12, **shape)
    model, ids = AutoModelForCausalLM.from_config(config).eval(), torch.randint(90, (3, 7))
    with torch.no_grad():
        for weight in model.parameters():
            weight.normal_(0, 0.2)

    def logits():
        with torch.inference_mode():
            return torch.cat([model(ids).logits.flatten(), model(ids[:1], logits_to_keep=1).logits.flatten()])

    return model, logits


@pytest.mark.parametrize("processor", ["AMD EPYC", "Intel Xeon"])
@pytest.mark.parametrize("kind", ["llama", "mistral", "qwen2", "qwen3", "mamba"])
def test_arranged_weights_give_the_models_own_logits(kind, processor, monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"cpu_name": processor})
    model, logits = model_and_logits(kind)
    expected = logits()
    cpu_weights.arrange_weights(model)
    torch.testing.assert_close(logits(), expected, atol=1e-4, rtol=1e-4)
    is_packed = not any(isinstance(layer, torch.nn.Linear) for layer in model.modules())
    assert is_packed == (processor == "AMD EPYC" and kind != "mamba")


@pytest.mark.parametrize("kind", cpu_weights._PACKABLE)
def test_weights_that_came_in_16_bits_are_kept_in_16_and_give_the_same_logits(kind):
    model, logits = model_and_logits(kind)
    expected = (model.bfloat16().float(), logits())[1]
    assert cpu_weights.arrange_weights(model).startswith("FBGEMM")
    torch.testing.assert_close(logits(), expected, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("weight", [0.1, 1e6, float("nan")])
def test_one_weight_that_float16_would_change_keeps_them_all_in_float32(weight):
    model, _ = model_and_logits("llama")
    model.bfloat16().float().lm_head.weight.data[0, 0] = weight
    assert "float16" not in cpu_weights.arrange_weights(model)


@pytest.mark.parametrize("has_it", [True, False])
def test_bfloat16_products_are_chosen_by_the_cpu(has_it, monkeypatch):
    if has_it and not cpu_weights.has_bfloat16():
        pytest.skip("this CPU has no instructions for bfloat16")
    monkeypatch.setattr(cpu_weights, "has_bfloat16", lambda: has_it)
    model, logits = model_and_logits("qwen2")
    expected = (model.bfloat16().float(), logits())[1]
    assert (cpu_weights.arrange_weights(model.bfloat16()) == "oneDNN, bfloat16") == has_it
    torch.testing.assert_close(logits(), expected, atol=0.05 if has_it else 1e-4, rtol=0)
