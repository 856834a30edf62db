"""The work order that `retitle train` leaves in a work folder."""

import json
from dataclasses import dataclass, field
from pathlib import Path


class TrainerError(Exception):
    """A fault that the user can mend."""


@dataclass(frozen=True)
class Phase:
    """A run of the learning rate from zero up and back to zero, over one file of examples per epoch."""

    name: str
    files: list[str]
    batch_size: int
    learning_rate: float
    time_share: float
    dropout: float = 0.0


@dataclass(frozen=True)
class Job:
    work: Path
    phases: list[Phase]
    patience: int
    seed: int
    minutes: float | None
    checkpoint_seconds: float
    # The rest is for the product's T5. A baseline has a file of settings of its own.
    backbone: str = ""
    # For each piece, the backbone's embedding rows that it starts from. Empty with `from_model`.
    rows: list[list[int]] = field(default_factory=list)
    from_model: str | None = None
    # What the backbone's feed-forward layers are narrowed to, if at all.
    feed_forward_units: int | None = None

    @staticmethod
    def read(work: Path) -> "Job":
        fields = json.loads((work / "job.json").read_text(encoding="utf-8"))
        return Job(work=work, **{**fields, "phases": [Phase(**phase) for phase in fields["phases"]]})
