"""Prepared examples to padded batches."""

import json
import random
from pathlib import Path

import torch
from torch.nn.utils.rnn import pad_sequence

Example = tuple[list[int], list[int]]
IGNORED_LABEL = -100
POOL_BATCHES = 256


def read_examples(path: Path) -> list[Example]:
    with path.open(encoding="utf-8") as lines:
        return [(example["source"], example["target"]) for example in map(json.loads, lines)]


def count_batches(path: Path, batch_size: int) -> int:
    with path.open("rb") as lines:
        return -(-sum(1 for _ in lines) // batch_size)


def batches_by_length(examples: list[Example], batch_size: int, seed: str) -> list[list[Example]]:
    """Batches in a seeded order. Examples of like length go together, because padding costs as much as text."""
    generator = random.Random(seed)
    shuffled = generator.sample(examples, len(examples))
    batches = []
    for start in range(0, len(shuffled), POOL_BATCHES * batch_size):
        pool = sorted(
            shuffled[start : start + POOL_BATCHES * batch_size], key=lambda pair: (len(pair[0]) // 4, len(pair[1]))
        )
        batches += [pool[first : first + batch_size] for first in range(0, len(pool), batch_size)]
    generator.shuffle(batches)
    return batches


def source_tensors(sources: list[list[int]], device: torch.device) -> dict[str, torch.Tensor]:
    ids = pad_sequence([torch.tensor(source) for source in sources], batch_first=True)  # [batch, source]
    mask = torch.arange(ids.shape[1]) < torch.tensor([[len(source)] for source in sources])
    return {"input_ids": ids.to(device), "attention_mask": mask.to(device)}


def to_tensors(batch: list[Example], device: torch.device) -> dict[str, torch.Tensor]:
    labels = pad_sequence([torch.tensor(target) for _, target in batch], batch_first=True, padding_value=IGNORED_LABEL)
    return {**source_tensors([source for source, _ in batch], device), "labels": labels.to(device)}
