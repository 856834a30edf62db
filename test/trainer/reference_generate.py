"""Exports a model folder's weights in fp32, and prints what Transformers makes of the same weights and inputs."""

import json
import sys
from pathlib import Path

import torch
from retitle_trainer.export import export
from retitle_trainer.weights import load_exported
from tokenizers import Tokenizer

folder, out = map(Path, sys.argv[1:])
job = json.load(sys.stdin)
model = load_exported(folder)
export(model, out, "fp32")

beams = []
for source in job["sources"]:
    result = model.generate(
        torch.tensor([source]),
        num_beams=job["beams"],
        num_return_sequences=job["beams"],
        max_new_tokens=job["maxTokens"],
        length_penalty=0.0,
        output_scores=True,
        return_dict_in_generate=True,
    )
    rows = zip(result.sequences.tolist(), result.sequences_scores.tolist(), strict=True)
    beams.append([{"tokens": row[1 : row.index(1)], "logProbability": score} for row, score in rows if 1 in row])
tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
print(json.dumps({"beams": beams, "ids": [tokenizer.encode(text).ids for text in job["texts"]]}))
