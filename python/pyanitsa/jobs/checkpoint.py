"""A job's state, kept on disk, so that a job outlives its process."""

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from .._core import PIECES
from ..checks import integer, shown, warn
from ..errors import CheckpointError
from ..tally import files
from .locking import locked
from .state import JobState

SAVE_SECONDS = 3.0


class Checkpoint:
    """A checkpoint file. `open_checkpoint` gives one, locked and read."""

    def __init__(self, path: files.PathLike) -> None:
        if not isinstance(path, str | os.PathLike):
            raise TypeError(
                f"checkpoint must be a file's path, such as 'job.checkpoint', not {shown(path)}"
            )
        if not os.fspath(path):
            raise CheckpointError("the checkpoint's path is empty: name a file, or pass None")
        self.path = Path(os.path.realpath(path))
        self.name = f"the checkpoint {os.fspath(path)!r}"
        self.saved: JobState | None = None
        self._tried = time.monotonic()
        self._warned = False

    def read(self) -> None:
        if not self.path.exists():
            return
        data = files.read_json(self.path, self.name)
        files.check_header(data, files.CHECKPOINT, self.name)
        with files.reading_fields(self.name):
            intact = data.pop("checksum") == checksum(data)
        if not intact:
            raise CheckpointError(
                f"{self.name} was altered or damaged, since its checksum is wrong: "
                "restore a copy, or delete it to start again"
            )
        with files.reading_fields(self.name):
            self.saved = JobState.from_dict(_migrated(data))

    def resume(self, fresh: JobState) -> JobState:
        """Where the job stands. If there is work to do, first prove that it can be saved."""
        state = self.saved or fresh
        difference = state.question.difference(fresh.question)
        if not difference and state.shard != fresh.shard:
            difference = f"shard ({state.shard} against {fresh.shard})"
        if not difference and state.by != fresh.by:
            difference = "what it is broken down by"
        if difference:
            raise CheckpointError(
                f"{self.name} is from another job, which differs in {difference}: "
                "repeat the call that made it, or choose another path"
            )
        if state is self.saved and not state.left:
            return state
        if (state.cut, state.pieces) != (fresh.cut, fresh.pieces):
            raise CheckpointError(
                f"{self.name} has its chunks cut as {state.cut!r}, not as {fresh.cut!r}: leave out "
                f"cut=, finish it with pyanitsa {state.version!r}, or choose another path"
            )
        self._write(state)
        return state

    def save_if_due(self, state: JobState) -> None:
        if time.monotonic() - self._tried >= SAVE_SECONDS:
            self.save(state)

    def save(self, state: JobState) -> None:
        """Save, or warn: a full disk is no reason to throw away the counts in memory."""
        if state is self.saved:
            return
        try:
            self._write(state)
            self._warned = False
        except CheckpointError as error:
            if not self._warned:
                self._warned = True
                warn(f"{error}; the last good one is kept, and the result is not affected")

    def _write(self, state: JobState) -> None:
        header = files.header(files.CHECKPOINT, has_deal=state.question.deal is not None)
        data = {**header, **state.to_dict()}
        try:
            files.write_json(self.path, {**data, "checksum": checksum(data)}, scratch=".saving")
        except OSError as error:
            raise self.unwritable(error) from error
        finally:
            self._tried = time.monotonic()
        self.saved = state

    def unwritable(self, error: OSError) -> CheckpointError:
        return CheckpointError(f"cannot write {self.name}: {error.strerror}")


@contextmanager
def open_checkpoint(path: files.PathLike) -> Iterator[Checkpoint]:
    checkpoint = Checkpoint(path)
    with ExitStack() as stack:
        try:
            if checkpoint.path.exists() and not checkpoint.path.is_file():
                raise CheckpointError(f"{checkpoint.name} is a folder or a device: name a file")
            stack.enter_context(locked(Path(f"{checkpoint.path}.lock")))
        except BlockingIOError:
            raise CheckpointError(
                f"{checkpoint.name} is in use by a job that is still running: "
                "wait for it, or choose another path"
            ) from None
        except OSError as error:
            raise checkpoint.unwritable(error) from error
        checkpoint.read()
        yield checkpoint


def _migrated(data: dict[str, Any]) -> dict[str, Any]:
    """A checkpoint of any version, in the newest. Version 1 knew only whole chunks."""
    if data["format_version"] > 1:
        return data
    done = [[integer("a chunk", end, 0) * PIECES for end in span] for span in data["done"]]
    return data | {"pieces": integer("positions", data["positions"], 0) * PIECES, "done": done}


def checksum(data: Mapping[str, Any]) -> str:
    import hashlib
    import json

    text = json.dumps(data, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()
