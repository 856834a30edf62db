"""The product's T5, as the training loop sees it."""

from pathlib import Path

import torch
from transformers import T5ForConditionalGeneration

from .backbone import architecture, assemble, load_backbone
from .batches import batches_by_length, read_examples
from .checkpoint import load_best
from .dropout import set_dropout
from .job import Job, Phase
from .narrow import narrow
from .student import Student
from .weights import load_exported

NARROWING_BATCHES = 40


class T5Student(Student):
    def step_scale(self, weight: torch.Tensor) -> float:
        # T5's tensors differ in scale by a factor of 500, so each steps in proportion to its own, as in pretraining.
        return max(float(weight.detach().square().mean().sqrt()), 1e-3)

    def begin_phase(self, phase: Phase, seed: int) -> None:
        set_dropout(self.model, phase.dropout, seed)

    def snapshot(self) -> dict[str, object]:
        return {**super().snapshot(), "architecture": architecture(self.model)}


def starting_t5(job: Job) -> T5Student:
    model = load_exported(Path(job.from_model)) if job.from_model else load_backbone(job.backbone, job.rows)
    if job.feed_forward_units is None:
        return T5Student(model)
    examples = read_examples(job.work / job.phases[-1].files[0])
    sample = batches_by_length(examples, 16, "sample")[:NARROWING_BATCHES]
    return T5Student(narrow(model, job.feed_forward_units, sample))


def best_t5(work: Path) -> T5ForConditionalGeneration:
    best = load_best(work)
    return assemble(best["architecture"], best["weights"])
