"""Drops the feed-forward units that a pretrained T5 hardly uses on our text."""

from functools import partial

import torch
from transformers import T5ForConditionalGeneration

from .backbone import architecture, assemble
from .batches import Example, to_tensors


def narrow(model: T5ForConditionalGeneration, units: int, sample: list[list[Example]]) -> T5ForConditionalGeneration:
    """The model with, in each feed-forward layer, the `units` that add most to its output on the sample."""
    if units >= model.config.d_ff:
        return model
    layers = {name: layer for name, layer in model.named_modules() if name.endswith("DenseReluDense")}
    energy = {name: torch.zeros(model.config.d_ff) for name in layers}

    def record(name: str, _layer: torch.nn.Module, inputs: tuple[torch.Tensor]) -> None:
        energy[name] += inputs[0].square().sum((0, 1))  # [batch, tokens, units]

    for name, layer in layers.items():
        layer.wo.register_forward_pre_hook(partial(record, name))
    with torch.no_grad():
        for batch in sample:
            model(**to_tensors(batch, torch.device("cpu")), use_cache=False)

    weights = model.state_dict()
    for name in layers:
        outgoing = weights[f"{name}.wo.weight"]  # [model, units]
        kept = (energy[name] * outgoing.square().sum(0)).topk(units).indices.sort().values
        weights[f"{name}.wo.weight"] = outgoing[:, kept].contiguous()
        weights |= {key: weight[kept] for key, weight in weights.items() if key.startswith(f"{name}.wi")}
    return assemble({**architecture(model), "d_ff": units}, weights)
