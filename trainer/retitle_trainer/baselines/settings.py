"""Which network a baseline is. `retitle train` writes this, and the trained folder keeps it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

SETTINGS_FILE = "network.json"


@dataclass(frozen=True)
class Settings:
    network: Literal["lstm", "lstm-copy", "transformer", "pretrained", "pretrained-encoder"]
    input_tokens: int
    output_tokens: int
    # Empty for a network that is trained from scratch, on whole words.
    backbone: str = ""
    # The size of whatever is not pretrained.
    layers: int = 0
    width: int = 0
    words: int = 0

    @staticmethod
    def read(folder: Path) -> "Settings":
        return Settings(**json.loads((folder / SETTINGS_FILE).read_text(encoding="utf-8")))
