"""The commands that `retitle train` runs."""

import argparse
import json
import os
import sys
import threading
import traceback
from pathlib import Path
from typing import NoReturn

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

from transformers.utils import logging

from .backbone import backbone_pieces
from .export import export
from .job import Job, TrainerError
from .loop import Run, load_best


def end_with_stdin() -> None:
    """Ends this process when `retitle train` dies, which closes the pipe that it holds open."""
    while os.read(0, 1):
        pass
    os._exit(1)


def leave(code: int) -> NoReturn:
    """Ends the process with no teardown.

    PyTorch's teardown of a run in several processes can deadlock: it holds the GIL while it waits for threads that
    need the GIL to free their last tensor.
    """
    sys.stderr.flush()
    os._exit(code)


def train(run: Run) -> NoReturn:
    run.train()
    leave(0)


def main() -> None:
    if os.environ.get("RETITLE_END_WITH_STDIN"):
        threading.Thread(target=end_with_stdin, daemon=True).start()
    parser = argparse.ArgumentParser(prog="python -m retitle_trainer", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    pieces = commands.add_parser("pieces", help="write a backbone's vocabulary as JSON")
    pieces.add_argument("backbone")
    pieces.add_argument("out", type=Path)
    commands.add_parser("train", help="train, or resume, the job in a work folder").add_argument("work", type=Path)
    exporting = commands.add_parser("export", help="write the job's best weights as ONNX")
    exporting.add_argument("work", type=Path)
    exporting.add_argument("out", type=Path)
    exporting.add_argument("--precision", choices=["int8", "fp32"], default="int8")
    arguments = parser.parse_args()

    logging.disable_progress_bar()
    if arguments.command == "pieces":
        arguments.out.write_text(json.dumps(backbone_pieces(arguments.backbone)))
    elif arguments.command == "train":
        train(Run(Job.read(arguments.work)))
    else:
        export(load_best(arguments.work), arguments.out, arguments.precision)


if __name__ == "__main__":
    try:
        main()
    except (TrainerError, OSError) as error:
        print(f"trainer: {error}", file=sys.stderr)
        leave(1)
    except KeyboardInterrupt:
        leave(130)
    except Exception:
        traceback.print_exc()
        leave(1)
