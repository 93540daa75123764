import json
import os
import shutil
from pathlib import Path

import gguf
import huggingface_hub
import numpy as np
import peft
import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file

import toys
from driving import ask
from llm_decay.brainrot.prepare import selection
from llm_decay.core.errors import UserError
from llm_decay.core.jobs import Job
from llm_decay.models import gguf_conversion
from llm_decay.models.embedders import load_embedder
from llm_decay.models.generation import open_backend
from llm_decay.models.loading import fingerprint, load_model, load_tokenizer, weight_facts
from llm_decay.models.settings import LocalModel
from llm_decay.telephone.score.toxicity import Toxicity
from llm_decay.training.examples import document
from llm_decay.training.settings import Execution, Hyperparameters, Training
from llm_decay.training.stage import train

IDS = torch.arange(5, 45)[None]
POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"


@pytest.fixture
def folder(tiny_model):
    return shutil.copytree(tiny_model, Path("model").absolute())


@torch.no_grad()
def logits(model):
    return (load_model(model, "cpu") if isinstance(model, Path | str) else model.eval())(input_ids=IDS).logits


def local(weights):
    return open_backend(LocalModel(backend="local", source="toy", cache_mb=20), weights)


def change_json(file, **changes):
    file.write_text(json.dumps(json.loads(file.read_text()) | changes))


def change_tensors(file, change):
    save_file(change({name: tensor.clone() for name, tensor in load_file(file).items()}), file, {"format": "pt"})


def without(part):
    return lambda tensors: {name: tensor for name, tensor in tensors.items() if part not in name}


def compiled(tensors):
    return {f"_orig_mod.{name}": tensor for name, tensor in tensors.items()}


def with_bias(tensors):
    return tensors | {"model.layers.0.self_attn.q_proj.bias": torch.ones(32)}


def cut(file):
    os.truncate(file, file.stat().st_size - 40)


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("model.safetensors", cut, "model.safetensors is cut short.*again"),
        ("model.safetensors", lambda file: os.truncate(file, 1000), "model.safetensors is cut short"),
        ("model.safetensors", lambda file: file.write_text("<html>Not found</html>"), "model.safetensors is cut"),
        ("model.safetensors", lambda file: file.write_text(POINTER), "model.safetensors is only a Git LFS.*lfs pull"),
        ("model.safetensors", Path.unlink, "lacks model.safetensors"),
        ("model.safetensors", lambda file: change_tensors(file, without("1.mlp")), "safetensors lacks model.layers.1"),
        ("model.safetensors", lambda file: change_tensors(file, without("lm_head")), "lacks lm_head.weight, which"),
        ("model.safetensors", lambda file: change_tensors(file, compiled), "torch.compile. Unwrap"),
        ("model.safetensors", lambda file: change_tensors(file, with_bias), "has .*q_proj.bias, for which"),
        ("config.json", lambda file: change_json(file, num_hidden_layers=1), "has model.layers.1.*no place"),
        ("config.json", lambda file: change_json(file, intermediate_size=48), r"\[32, 64\].* needs \[32, 48\]"),
        ("config.json", lambda file: change_json(file, vocab_size=300), "tokenizer .* room for 300"),
        ("config.json", cut, "config.json is not valid JSON"),
        ("config.json", Path.unlink, "lacks config.json"),
        ("generation_config.json", cut, "generation_config.json is not valid JSON"),
        ("tokenizer.json", lambda file: file.write_text(POINTER), "tokenizer.json is only a Git LFS"),
        ("tokenizer.json", Path.unlink, "lacks tokenizer.json"),
        ("chat_template.jinja", lambda file: file.write_text(POINTER), "chat_template.jinja is only a Git LFS"),
    ],
)
def test_a_damaged_folder_is_refused_with_the_files_name(folder, name, damage, message):
    damage(folder / name)
    with pytest.raises(UserError, match=message):
        local(folder)


def test_a_missing_shard_or_index_is_named(tiny_model):
    load_model(tiny_model, "cpu").save_pretrained("shards", max_shard_size="100kB")
    assert logits("shards").equal(logits(tiny_model))
    last = max(Path("shards").glob("*.safetensors"))
    for file in (last, Path("shards/model.safetensors.index.json")):
        file.unlink()
        with pytest.raises(UserError, match=file.name):
            load_model("shards", "cpu")


def test_pickled_weights_load_unless_they_are_cut(folder, tiny_model):
    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    assert logits(folder).equal(logits(tiny_model))
    cut(folder / "pytorch_model.bin")
    with pytest.raises(UserError, match=r"pytorch_model\.bin is cut short"):
        load_model(folder, "cpu")


def test_a_head_for_another_task_is_left_out(folder, tiny_model):
    change_tensors(folder / "model.safetensors", lambda tensors: tensors | {"v_head.weight": torch.ones(1, 32)})
    assert logits(folder).equal(logits(tiny_model))


def test_a_token_with_no_embedding_is_named(folder):
    tokenizer = load_tokenizer(folder)
    tokenizer.add_tokens(["<|new|>"])
    tokenizer.save_pretrained(folder)
    with pytest.raises(UserError, match=r"no embedding for its tokenizer's '<\|new\|>'"):
        ask(local(folder), ["<|new|>"])


@pytest.mark.parametrize("load", [Toxicity, load_embedder])
@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("model.safetensors", cut, "model.safetensors is cut short"),
        ("model.safetensors", lambda file: change_tensors(file, without("layer.1")), "safetensors lacks .*layer.1"),
        ("tokenizer.json", Path.unlink, "lacks tokenizer.json"),
    ],
)
def test_the_models_that_score_are_held_to_the_same(load, name, damage, message):
    damage(toys.save_toxicity_model(Path("bert")) / name)
    with pytest.raises(UserError, match=message):
        load(Path("bert"), "cpu")


def test_an_embedder_needs_no_pooler():
    whole = load_embedder(toys.save_toxicity_model(Path("bert")), "cpu").encode("ab")
    shutil.copytree("bert", "bare")
    change_tensors(Path("bare/model.safetensors"), without("pooler"))
    assert np.array_equal(load_embedder(Path("bare"), "cpu").encode("ab"), whole)


def save_adapter(model, **options):
    """Returns its folder, and the logits that peft gives with it."""
    config = peft.LoraConfig(r=2, target_modules=["q_proj", "v_proj"], init_lora_weights=False, **options)
    adapted = peft.get_peft_model(model, config)
    adapted.save_pretrained("runs/adapter", save_embedding_layers=False)
    return Path("runs/adapter").absolute(), logits(adapted)


@pytest.mark.parametrize("options", [{}, {"use_dora": True}, {"modules_to_save": ["lm_head"]}])
def test_an_adapter_is_merged_onto_its_base(folder, options, monkeypatch):
    adapter, expected = save_adapter(load_model("model", "cpu"), **options)
    monkeypatch.chdir(adapter)
    torch.testing.assert_close(logits(adapter), expected, atol=1e-4, rtol=0)
    assert not torch.allclose(expected, logits(folder), atol=0.1)
    assert local(adapter).facts["adapter_base"] == f"model@{fingerprint(folder)}"


def test_an_adapter_on_other_weights_is_another_model_and_another_job(folder):
    adapter, _ = save_adapter(load_model(folder, "cpu"))

    def names():
        return {fingerprint(adapter), Job("telephone_chains", Path(), "toy", inputs={"weights": adapter}).recipe}

    before = names()
    assert names() == before
    toys.save_language_model(folder, seed=1)
    assert not names() & before


def test_an_adapter_and_its_base_may_be_on_the_hub(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    adapter, expected = save_adapter(load_model(folder, "cpu"))
    change_json(adapter / "adapter_config.json", base_model_name_or_path="toys/base")
    for name, files in {"base": folder, "lora": adapter}.items():
        shutil.copytree(files, f"models--toys--{name}/snapshots/{'a' * 40}")
        Path(f"models--toys--{name}/refs").mkdir()
        Path(f"models--toys--{name}/refs/main").write_text("a" * 40)
    for weights in (adapter, "toys/lora"):
        torch.testing.assert_close(logits(weights), expected, atol=1e-4, rtol=0)
        assert local(weights).facts["adapter_base"] == f"toys/base@{'a' * 40}"
    cut(
        shutil.copyfile(
            folder / "model.safetensors", Path(f"models--toys--base/snapshots/{'a' * 40}/model.safetensors")
        )
    )
    with pytest.raises(UserError, match=r"model\.safetensors is cut short"):
        load_model("toys/base", "cpu")
    shutil.rmtree("models--toys--base")
    with pytest.raises(UserError, match="was trained on toys/base"):
        load_model(adapter, "cpu")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda base, _: toys.save_language_model(base, num_hidden_layers=1), "does not fit.*no place for"),
        (lambda base, _: toys.save_language_model(base, num_hidden_layers=3), "does not fit.*lacks"),
        (lambda base, _: toys.save_language_model(base, hidden_size=64), "does not fit.*size mismatch"),
        (lambda base, _: toys.save_language_model(base, "gpt2"), "does not fit"),
        (lambda base, _: shutil.rmtree(base), "no whole model is there. Set base_model_name_or_path"),
        (lambda base, adapter: shutil.copy(base / "model.safetensors", adapter), "may be merged already"),
        (lambda _, adapter: change_tensors(adapter / "adapter_model.safetensors", compiled), "does not fit"),
        (lambda _, adapter: cut(adapter / "adapter_model.safetensors"), "adapter_model.safetensors is cut short"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*adapter keys")
def test_an_adapter_that_does_not_fit_is_refused(folder, damage, message):
    adapter, _ = save_adapter(load_model(folder, "cpu"))
    damage(folder, adapter)
    with pytest.raises(UserError, match=message):
        load_model(adapter, "cpu")


@pytest.fixture
def converted(folder):
    return gguf_conversion.convert(folder, Path("toy.gguf").absolute(), "float32")


def test_a_gguf_file_or_its_folder_writes_what_the_original_writes(converted, folder):
    Path("alone").mkdir()
    shutil.copy(converted, "alone")
    Path("alone/mmproj-toy.gguf").touch()
    # Another model's file, which must not reach this one.
    Path("chat_template.jinja").write_text("other")
    backends = [local(weights) for weights in (folder, converted, Path("alone"))]
    original, *others = (ask(backend, ["In 1984, the harbour froze."]) for backend in backends)
    assert others == [original, original]
    assert backends[0].identity != backends[1].identity == backends[2].identity
    assert (backends[1].facts["gguf_types"], backends[1].facts["dequantised"]) == (["F32"], False)


def test_a_quantised_file_is_dequantised_and_says_so(folder, monkeypatch):
    def quantised(writer, name, weight, _):
        kind = gguf.GGMLQuantizationType["Q8_0" if weight.ndim == 2 else "F32"]
        writer.add_tensor(name, gguf.quantize(weight.numpy(), kind), raw_dtype=kind)

    monkeypatch.setattr(gguf_conversion, "_add_tensor", quantised)
    file = gguf_conversion.convert(folder, Path("toy.gguf"))
    assert weight_facts(file) == {"gguf_types": ["Q8_0"], "dequantised": True}
    assert 0 < (logits(file) - logits(folder)).norm() / logits(folder).norm() < 0.1


def converted_with(folder, monkeypatch, add):
    shape = gguf_conversion._add_shape
    monkeypatch.setattr(gguf_conversion, "_add_shape", lambda writer, config: (shape(writer, config), add(writer)))
    return gguf_conversion.convert(folder, Path("toy.gguf"), "float32")


@pytest.mark.parametrize("kind", ["llama3", "linear"])
def test_a_gguf_file_keeps_its_scaling_of_positions_and_its_end_of_turn(folder, monkeypatch, kind):
    toys.save_language_model(folder, rope_parameters={"rope_type": "default", "rope_theta": 5e5})
    rope = {"rope_type": kind, "rope_theta": 5e5, "factor": 8.0}
    if kind == "llama3":
        rope |= {"low_freq_factor": 1.0, "high_freq_factor": 4.0, "original_max_position_embeddings": 8192}
    scaled = load_model(toys.save_language_model(Path("scaled"), rope_parameters=rope), "cpu")
    factors = load_model(folder, "cpu").model.rotary_emb.inv_freq / scaled.model.rotary_emb.inv_freq

    def add(writer):
        writer.add_eot_token_id(7)
        if kind == "llama3":
            writer.add_tensor("rope_freqs.weight", factors.numpy())
        else:
            writer.add_rope_scaling_type(gguf.RopeScalingType.LINEAR)
            writer.add_rope_scaling_factor(8.0)

    model = load_model(converted_with(folder, monkeypatch, add), "cpu")
    assert not torch.allclose(logits(folder), logits(scaled), atol=1e-3)
    torch.testing.assert_close(logits(model), logits(scaled), atol=1e-4, rtol=0)
    assert model.generation_config.eos_token_id == [1, 7]


def test_a_scaling_that_would_be_lost_is_refused(folder, monkeypatch):
    file = converted_with(folder, monkeypatch, lambda writer: writer.add_rope_scaling_type(gguf.RopeScalingType.YARN))
    with pytest.raises(UserError, match=r"toy\.gguf scales its rotary positions"):
        load_model(file, "cpu")


def test_a_gguf_file_that_lacks_a_tensor_is_refused(folder, monkeypatch):
    add = gguf_conversion._add_tensor
    monkeypatch.setattr(gguf_conversion, "_add_tensor", lambda *given: "1.ffn_up" in given[1] or add(*given))
    with pytest.raises(UserError, match=r"toy\.gguf lacks model\.layers\.1\.mlp\.up_proj"):
        load_model(gguf_conversion.convert(folder, Path("toy.gguf")), "cpu")


def test_a_gguf_file_that_is_cut_split_or_one_of_two_is_refused(converted):
    shutil.copy(converted, "other.gguf")
    with pytest.raises(UserError, match=r"holds other\.gguf, toy\.gguf"):
        local(Path.cwd())
    with pytest.raises(UserError, match="llama-gguf-split"):
        local(Path("other.gguf").rename("toy-00001-of-00002.gguf"))
    for size in (converted.stat().st_size - 40, 5000, 10, 0):
        os.truncate(converted, size)
        with pytest.raises(UserError, match=r"toy\.gguf is cut short"):
            local(converted)


def save_multimodal(kind):
    text = toys.SHAPE | {"vocab_size": 600, "num_key_value_heads": 2, "head_dim": 8, "eos_token_id": 1}
    vision = toys.SHAPE | {"image_size": 8, "patch_size": 4, "head_dim": 8}
    options = {"mm_tokens_per_image": 4} if kind == "gemma3" else {"tie_word_embeddings": False}
    text["model_type"], vision["model_type"] = {
        "gemma3": ("gemma3_text", "siglip_vision_model"),
        "mistral3": ("mistral", "pixtral"),
    }[kind]
    config = transformers.AutoConfig.for_model(kind, text_config=text, vision_config=vision, **options)
    transformers.AutoModelForImageTextToText.from_config(config).save_pretrained(kind)
    toys.tokenizer(None).save_pretrained(kind)
    Path(kind, "chat_template.json").write_text(json.dumps({"chat_template": toys.TEMPLATE}))
    return Path(kind), transformers.AutoModelForImageTextToText.from_pretrained(kind)


@pytest.mark.parametrize("kind", ["mistral3", "gemma3"])
def test_a_multimodal_checkpoint_gives_its_text_side_with_or_without_an_adapter(kind):
    weights, whole = save_multimodal(kind)
    backend = local(weights)
    assert (backend.prompter.chat, ask(backend, ["hello"])[0].reply_tokens > 0) == (True, True)
    assert not [name for name, _ in backend.model.named_parameters() if "vision" in name]
    torch.testing.assert_close(logits(weights), logits(whole))
    for trained in (whole, load_model(weights, "cpu")):
        adapter, expected = save_adapter(trained)
        change_json(adapter / "adapter_config.json", base_model_name_or_path=kind)
        torch.testing.assert_close(logits(adapter), expected, atol=1e-4, rtol=0)


@pytest.mark.parametrize("kind", ["adapter", "gguf", "mistral3", "gemma3"])
def test_each_kind_trains_all_its_weights_into_a_plain_folder(kind, folder, step):
    if kind == "adapter":
        weights, _ = save_adapter(load_model(folder, "cpu"))
    else:
        weights = gguf_conversion.convert(folder, Path("toy.gguf")) if kind == "gguf" else save_multimodal(kind)[0]
    recipe = Hyperparameters(learning_rate=1e-3, batch_size=1, epochs=1, warmup_share=0, max_length=16)
    train(weights, [document([5, 6, 7, 8], 1)], Training(recipe=recipe, execution=Execution(), seed=0), step)
    before, after = (load_model(one, "cpu").state_dict() for one in (weights, step.out))
    assert before.keys() == after.keys()
    assert all(0 < (before[name] - after[name]).abs().max() < 0.01 for name in before)
    assert weight_facts(step.out) == {}
    assert weight_facts(weights).items() <= step.facts.items()
    given, saved = (load_tokenizer(one) for one in (weights, step.out))
    assert (saved.chat_template, saved("In 1984")) == (toys.TEMPLATE, given("In 1984"))
    assert selection.post_tokenizer(weights).encode("In 1984").ids == given("In 1984")["input_ids"]
