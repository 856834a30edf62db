"""The trainer's process: how it starts and ends."""

import gc
import os
import sys
import threading
import traceback
from typing import NoReturn

from .job import TrainerError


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
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(code)


def main() -> NoReturn:
    if os.environ.get("RETITLE_END_WITH_STDIN"):
        threading.Thread(target=end_with_stdin, daemon=True).start()
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    # The imports make millions of objects that last, and searching them for garbage doubles the time to start.
    gc.disable()
    from .commands import run_command

    gc.freeze()
    gc.enable()
    # What the command gives is held to the end, since freeing a run is such a teardown.
    _held = run_command()
    leave(0)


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
