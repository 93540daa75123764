"""Tiny models with random weights. They go through the real code in a fraction of a second."""

import string

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers

from llm_decay.core.layout import PACKAGE

# Like Llama 3's: it writes its own start token, and today's date.
TEMPLATE = (
    "{{ bos_token }}{{ strftime_now('%Y-%m-%d') }}\n"
    "{% for message in messages %}{{ message.role }}: {{ message.content }}{{ eos_token }}\n{% endfor %}"
    "{% if add_generation_prompt %}assistant:{% endif %}"
)
SHAPE = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}


def tokenizer(template=TEMPLATE):
    backend = Tokenizer(models.BPE())
    backend.pre_tokenizer, backend.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=600,
        special_tokens=["<s>", "</s>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    backend.train([str(PACKAGE / "data" / "posts.csv")], trainer)
    backend.post_processor = processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", 0)])
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=backend, bos_token="<s>", eos_token="</s>", pad_token="</s>", chat_template=template
    )


def save_language_model(folder, kind="llama", template=TEMPLATE, seed=0, **changes):
    torch.manual_seed(seed)
    shape = SHAPE | {"vocab_size": 600, "max_position_embeddings": 512, "initializer_range": 0.3}
    if kind in ("llama", "mistral", "qwen2", "gemma2"):
        shape |= {"num_key_value_heads": 2, "head_dim": 8}
    config = transformers.AutoConfig.for_model(kind, bos_token_id=0, eos_token_id=1, pad_token_id=1, **shape | changes)
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    tokenizer(template).save_pretrained(folder)
    return folder


def save_toxicity_model(folder):
    torch.manual_seed(0)
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *string.ascii_lowercase]
    words += [f"##{letter}" for letter in string.ascii_lowercase]
    config = transformers.BertConfig(
        vocab_size=len(words), id2label={0: "toxic", 1: "insult"}, initializer_range=0.3, **SHAPE
    )
    transformers.BertForSequenceClassification(config).save_pretrained(folder)
    vocabulary = {word: index for index, word in enumerate(words)}
    transformers.BertTokenizer(vocab=vocabulary, model_max_length=512).save_pretrained(folder)
    return folder


def save_for_llama_cpp(folder, **changes):
    """llama-server gives an error for bytes that are not UTF-8, so this one all but never writes any."""
    template = "{% for message in messages %}{{ message.role }}: {{ message.content }}\n{% endfor %}assistant:"
    model = transformers.AutoModelForCausalLM.from_pretrained(save_language_model(folder, template=template, **changes))
    decode = tokenizer().decode
    model.lm_head.weight.data *= torch.tensor([[3.0 * decode([token]).isascii()] for token in range(600)])
    model.save_pretrained(folder)
    return folder
