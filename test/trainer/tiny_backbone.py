"""FOLDER KIND...: writes T5s with random weights and the words on standard input, so that tests download nothing."""

import json
import string
import sys

import torch
from transformers import T5Config, T5ForConditionalGeneration, T5Tokenizer

pieces = ["▁", *string.ascii_letters, *"?:()", *sorted({f"▁{word}" for word in json.load(sys.stdin)})]
tokenizer = T5Tokenizer(vocab=[("<pad>", 0.0), ("</s>", 0.0), ("<unk>", 0.0), *((piece, -5.0) for piece in pieces)])
shape = {"d_model": 32, "d_kv": 8, "d_ff": 64, "num_layers": 2, "num_heads": 4}
for folder, kind in zip(sys.argv[1::2], sys.argv[2::2], strict=True):
    torch.manual_seed(0)
    gated = {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False} if kind == "gated" else {}
    model = T5ForConditionalGeneration(T5Config(vocab_size=len(tokenizer), decoder_start_token_id=0, **shape, **gated))
    if gated:
        model.lm_head.weight = torch.nn.Parameter(0.2 * torch.randn_like(model.shared.weight))
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
