"""What the training loop needs to know of the network that it trains."""

from dataclasses import dataclass

import torch

from .job import Phase


@dataclass
class Student:
    """The model takes `input_ids`, `attention_mask` and `labels`, and returns their mean `loss` for each token."""

    model: torch.nn.Module

    def step_scale(self, weight: torch.Tensor) -> float:
        """What the learning rate is multiplied by for this tensor."""
        return 1.0

    def begin_phase(self, phase: Phase, seed: int) -> None:
        pass

    def snapshot(self) -> dict[str, object]:
        return {"weights": self.model.state_dict()}
