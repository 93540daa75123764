import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM

from llm_decay.models import cpu_weights


def model_and_logits(kind):
    torch.manual_seed(0)
    shape = {"hidden_size": 48, "intermediate_size": 80, "num_hidden_layers": 2, "vocab_size": 90}
    config = AutoConfig.for_model(kind, num_attention_heads=4, num_key_value_heads=2, **shape)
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
