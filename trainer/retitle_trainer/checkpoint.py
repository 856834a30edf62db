"""What a killed run needs to go on."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

import torch

from .stream import Position

CHECKPOINT_FILE = "checkpoint.pt"


@dataclass
class Progress:
    positions: list[Position]
    steps: int = 0
    seconds: float = 0.0
    # How many groups of the validation examples fit in the time for one validation, once that is known.
    validation_groups: int | None = None
    start_loss: float = float("inf")
    best_loss: float = float("inf")
    # At the best weights, the loss with each title set against another's question, as a multiple of the true one.
    mismatch_ratio: float = 1.0
    validations_since_best: int = 0
    history: list[dict[str, float]] = field(default_factory=list)


@contextmanager
def atomically(path: Path) -> Iterator[BinaryIO]:
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        yield file
    partial.replace(path)


def save_result(folder: Path, result: dict[str, Any]) -> None:
    with atomically(folder / "result.json") as file:
        file.write(json.dumps(result).encode())


def save_best(folder: Path, snapshot: dict[str, Any]) -> None:
    with atomically(folder / "best.pt") as file:
        torch.save(snapshot, file)


def load_best(folder: Path) -> dict[str, Any]:
    return dict(torch.load(folder / "best.pt", map_location="cpu"))


def save_checkpoint(folder: Path, model: torch.nn.Module, optimizer: torch.optim.Optimizer, progress: Progress) -> None:
    with atomically(folder / CHECKPOINT_FILE) as file:
        torch.save({"model": model.state_dict(), "optimizer": optimizer.state_dict(), **asdict(progress)}, file)


def restore_checkpoint(folder: Path, model: torch.nn.Module, optimizer: torch.optim.Optimizer) -> Progress | None:
    if not (folder / CHECKPOINT_FILE).exists():
        return None
    state = torch.load(folder / CHECKPOINT_FILE, map_location="cpu")
    model.load_state_dict(state.pop("model"))
    optimizer.load_state_dict(state.pop("optimizer"))
    return Progress(**{**state, "positions": [Position(**position) for position in state["positions"]]})
