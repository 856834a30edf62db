"""What a killed run needs to go on."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch


@dataclass
class Progress:
    phase: int = 0
    step: int = 0  # within the phase
    phase_seconds: float = 0.0
    total_steps: int = 0
    total_seconds: float = 0.0
    examples: int = 0
    start_loss: float = float("inf")
    best_loss: float = float("inf")
    validations_since_best: int = 0
    stopped_by: str = "epochs"
    history: list[dict[str, float | str]] = field(default_factory=list)


def save_atomically(content: dict[str, Any], path: Path) -> None:
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        torch.save(content, file)
    partial.replace(path)


def save_best(work: Path, snapshot: dict[str, Any]) -> None:
    save_atomically(snapshot, work / "best.pt")


def load_best(work: Path) -> dict[str, Any]:
    return dict(torch.load(work / "best.pt", map_location="cpu"))


def save_checkpoint(work: Path, model: torch.nn.Module, optimizer: torch.optim.Optimizer, progress: Progress) -> None:
    state = {"model": model.state_dict(), "optimizer": optimizer.state_dict(), "progress": asdict(progress)}
    save_atomically(state, work / "checkpoint.pt")


def restore_checkpoint(work: Path, model: torch.nn.Module, optimizer: torch.optim.Optimizer) -> Progress | None:
    if not (work / "checkpoint.pt").exists():
        return None
    state = torch.load(work / "checkpoint.pt", map_location="cpu")
    model.load_state_dict(state["model"])
    optimizer.load_state_dict(state["optimizer"])
    return Progress(**state["progress"])
