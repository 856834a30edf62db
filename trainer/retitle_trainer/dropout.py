"""Dropout that is nearly free on a CPU, where drawing a random number for each activation takes a third of a step."""

import torch
from torch import nn


class PooledDropout(nn.Module):
    """Takes each mask from a random offset in one long mask that was drawn in advance."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate
        kept = torch.rand(1 << 24 if rate else 0, generator=torch.Generator().manual_seed(0)) >= rate
        self.pool = (kept / (1 - rate)).bfloat16()

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        if not self.training or self.rate == 0:
            return values
        if values.device.type != "cpu" or values.numel() >= len(self.pool):
            return nn.functional.dropout(values, self.rate)
        start = int(torch.randint(len(self.pool) - values.numel(), ()))
        return values * self.pool[start : start + values.numel()].view(values.shape)
