"""Reading and writing the JSON documents of `docs/formats.md`."""

import os
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias

from ..errors import CheckpointError

PathLike: TypeAlias = str | os.PathLike[str]

TALLY = "pyanitsa tally"
CHECKPOINT = "pyanitsa checkpoint"
BREAKDOWN = "pyanitsa breakdown"
NEWEST_VERSION = {TALLY: 1, BREAKDOWN: 1, CHECKPOINT: 2}

_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)
_WAYS_TO_OPEN = {
    TALLY: "open it with Tally.load",
    BREAKDOWN: "open it with Breakdown.load",
    CHECKPOINT: "pass it as checkpoint= to the call that made it",
}


def header(kind: str) -> dict[str, Any]:
    return {"format": kind, "format_version": NEWEST_VERSION[kind]}


def check_header(data: Any, kind: str, source: str) -> None:
    found = data.get("format") if isinstance(data, Mapping) else None
    if found != kind:
        known = isinstance(found, str) and found in _WAYS_TO_OPEN
        hint = f" but a {found}: {_WAYS_TO_OPEN[str(found)]}" if known else ""
        raise CheckpointError(f"{source} is not a {kind}{hint}")
    version = data.get("format_version")
    if type(version) is not int or version < 1:
        raise CheckpointError(f"{source} is damaged: it has no format version")
    if version > NEWEST_VERSION[kind]:
        raise CheckpointError(
            f"{source} has the newer format version {version}, and this release reads up to "
            f"{NEWEST_VERSION[kind]}: upgrade pyanitsa"
        )


@contextmanager
def reading_fields(source: str) -> Iterator[None]:
    """Turn whatever a document of the wrong shape raises into a `CheckpointError`."""
    try:
        yield
    except KeyError as error:
        raise CheckpointError(f"{source} is damaged: it lacks the field {error}") from None
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise CheckpointError(f"{source} is damaged: {error}") from None


def read_json(path: Path, source: str) -> Any:
    import json

    try:
        with path.open("rb") as file:
            start = file.read(4096)
            # Another kind of file may be huge, so do not read on to find that out.
            if b"{" not in start and start.strip():
                raise CheckpointError(f"{source} is not a file that pyanitsa saved")
            content = start + file.read()
    except OSError as error:
        raise CheckpointError(f"cannot read {source}: {error.strerror}") from error
    if not content.strip():
        raise CheckpointError(f"{source} is empty")
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise CheckpointError(f"{source} is cut short or is not JSON: {error}") from None


def write_json(path: Path, data: Mapping[str, Any], *, scratch: str | None = None) -> None:
    """Replace a file, so that a crash or a full disk leaves either the old one or the new.

    The new one is written beside it first, with the suffix `scratch` or else a unique one.
    """
    import json

    content = json.dumps(data, allow_nan=False).encode() + b"\n"
    if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
        path.write_bytes(content)
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(path.name + (scratch or f".{os.urandom(4).hex()}.saving"))
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            with suppress(OSError):
                draft.chmod(path.stat().st_mode)
            file.write(content)
            file.flush()
            _sync(file.fileno())
        _replace(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    with suppress(OSError):  # Windows and some network file systems cannot sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def _sync(handle: int) -> None:
    if sys.platform == "darwin":  # where fsync stops at the drive's own cache
        import fcntl

        with suppress(OSError):  # not every file system can do this
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def _replace(draft: Path, path: Path) -> None:
    """On Windows, a virus scanner or an indexer may hold either file for a moment."""
    for pause in _RETRY_SECONDS if sys.platform == "win32" else ():
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)
