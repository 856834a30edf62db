"""Writes a tiny BART, RoBERTa and CodeT5 with random weights, and a tokenizer for the text on standard input."""

import json
import sys
from pathlib import Path

import torch
from transformers import (
    BartConfig,
    BartModel,
    RobertaConfig,
    RobertaModel,
    RobertaTokenizer,
    T5Config,
    T5ForConditionalGeneration,
)

specials = {token: index for index, token in enumerate(["<s>", "<pad>", "</s>", "<unk>", "<mask>"])}
empty = RobertaTokenizer(vocab=specials, merges=[])
tokenizer = empty.train_new_from_iterator(json.load(sys.stdin), 400, show_progress=False)
ids = {"vocab_size": len(tokenizer), "bos_token_id": 0, "pad_token_id": 1, "eos_token_id": 2}
sizes = {"layers": 1, "attention_heads": 4, "ffn_dim": 64}
bart = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()}
torch.manual_seed(0)
models = {
    "bart": BartModel(BartConfig(**ids, **bart, d_model=64, init_std=0.1)),
    "codebert": RobertaModel(
        RobertaConfig(
            **ids,
            hidden_size=64,
            num_hidden_layers=1,
            num_attention_heads=4,
            intermediate_size=64,
            initializer_range=0.1,
        )
    ),
    "codet5": T5ForConditionalGeneration(
        T5Config(**ids, d_model=64, d_kv=16, d_ff=64, num_layers=1, num_heads=4, decoder_start_token_id=1)
    ),
}
for name, model in models.items():
    model.save_pretrained(Path(sys.argv[1], name))
    tokenizer.save_pretrained(Path(sys.argv[1], name))

# CodeT5's tokenizer is stored in an older way.
codet5 = Path(sys.argv[1], "codet5")
(codet5 / "tokenizer.json").unlink()
tokenizer.backend_tokenizer.model.save(str(codet5))
(codet5 / "tokenizer_config.json").write_text(json.dumps({"tokenizer_class": "RobertaTokenizer"}))
extra = {"content": "<extra_id_0>", "single_word": False, "lstrip": True, "rstrip": False, "normalized": True}
(codet5 / "special_tokens_map.json").write_text(json.dumps({"additional_special_tokens": [extra]}))
