"""Silences every other feed-forward unit of a backbone, narrows it to half, and prints what that changed."""

import json
import sys

import torch
from retitle_trainer.backbone import load_backbone
from retitle_trainer.batches import to_tensors
from retitle_trainer.narrow import narrow

model = load_backbone(sys.argv[1], [[row] for row in range(20)])
for name, weight in model.named_parameters():
    if name.endswith(".wo.weight"):
        weight.data[:, ::2] = 0
batch = [([3, 4, 5, 6, 1], [7, 8, 1]), ([9, 10, 1], [11, 12, 13, 1])]
narrowed = narrow(model, model.config.d_ff // 2, [batch])
before, after = (each(**to_tensors(batch, torch.device("cpu"))).logits for each in (model, narrowed))
units = {"before": model.config.d_ff, "after": narrowed.encoder.block[0].layer[1].DenseReluDense.wo.weight.shape[1]}
print(json.dumps({"units": units, "difference": (before - after).abs().max().item()}))
