"""Dropout that is nearly free on a CPU, where drawing a random number for each activation takes a third of a step."""

import torch
from torch import nn


class PooledDropout(nn.Module):
    """Takes each mask from a random offset in one long mask that was drawn in advance."""

    def __init__(self) -> None:
        super().__init__()
        self.rate = 0.0
        self.pool = torch.empty(0)

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        if not self.training or self.rate == 0:
            return values
        if values.device.type != "cpu" or 2 * values.numel() > len(self.pool):
            return nn.functional.dropout(values, self.rate)
        start = int(torch.randint(len(self.pool) - values.numel(), ()))
        return values * self.pool[start : start + values.numel()].view(values.shape)


def set_dropout(model: nn.Module, rate: float, seed: int) -> None:
    """Sets the rate on activations, and turns dropout off on attention weights."""
    dropout = PooledDropout()
    dropout.rate = rate
    kept = torch.rand(1 << 24, generator=torch.Generator().manual_seed(seed)) >= rate
    dropout.pool = (kept / (1 - rate)).bfloat16()
    for module in list(model.modules()):
        if isinstance(getattr(module, "dropout", None), nn.Module):
            module.dropout = dropout
        elif hasattr(module, "dropout"):
            vars(module)["dropout"] = 0.0
