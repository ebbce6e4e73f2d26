"""Whether a process that starts now gets the compiled engine, and if not, why."""

import json
import sys
from pathlib import Path

from chronodeck.errors import Message

# Written when a wheel is built, and again when a compile in the background ends.
STATUS_FILE = Path(__file__).parents[2] / "build.json"
# Held for as long as such a compile lives.
COMPILE_LOCK = Path(sys.prefix, "compiling.lock")


def why_slow() -> Message | None:
    if not STATUS_FILE.exists():
        return Message("The lab is slow, because an editable install does not compile the engine.")
    is_compiling = _is_compiling()  # asked first, since a compile writes its status and then ends
    status = json.loads(STATUS_FILE.read_text("utf-8"))
    match status["engine"]:
        case "compiled":
            return None
        case "no-compiler":
            return Message(
                "The lab is slow, because there was no C compiler for the engine. "
                "Install one, and then install Chronodeck again."
            )
        case "failed":
            return Message(
                "The lab is slow, because compiling the engine failed. See {log}", log=status["log"]
            )
    if is_compiling:
        return Message(
            "The lab is slow for a few minutes, because the engine is still being compiled."
        )
    return Message(
        "The lab is slow, because compiling the engine was interrupted. Run make play again."
    )


def _is_compiling() -> bool:
    if not COMPILE_LOCK.exists():
        return False
    import fcntl  # Windows has neither this nor the lock

    with COMPILE_LOCK.open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False
