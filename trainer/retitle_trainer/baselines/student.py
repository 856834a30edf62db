"""How each kind of baseline takes the training loop's steps."""

import torch
from transformers import EncoderDecoderModel

from ..student import Student
from .networks import Network

PRETRAINED_STEP_SHARE = 0.1


class NewDecoderStudent(Student):
    """At the step size that a new decoder needs, a pretrained encoder soon gives every token the same vector."""

    def __init__(self, model: EncoderDecoderModel) -> None:
        super().__init__(model)
        self.pretrained = set(model.encoder.parameters())

    def step_scale(self, weight: torch.Tensor) -> float:
        return PRETRAINED_STEP_SHARE if weight in self.pretrained else 1.0


def student_of(model: Network) -> Student:
    return NewDecoderStudent(model) if isinstance(model, EncoderDecoderModel) else Student(model)
