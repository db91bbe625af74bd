"""`Tally`: how the deals of a census or a sample came out."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Self

from .. import _core
from ..checks import require
from ..deal import Deal
from ..errors import CheckpointError, PyanitsaError
from ..game import Game, play
from ..public import hints, public
from ..public.values import plain, plain_fields
from ..question import Question
from ..report.blocks import Report, Reported
from ..report.words import counted, number
from . import files
from .counts import Counts, Example
from .plots import plot_tally
from .report import tally_report
from .results import Results
from .runs import Runs
from .shards import Shards


@public
@dataclass(frozen=True)
class Witness:
    """A deal whose game has this length. Witnesses are equal if their lengths are.

    Attributes:
        length: In the tally's unit.
        seed: In a sample, the game's own seed.
    """

    length: int
    deal: Deal = field(compare=False)
    seed: int | None = field(compare=False)
    _question: Question = field(compare=False, repr=False)

    def play(self) -> Game:
        """Play it again, with the job's deck and rules."""
        job = self._question
        return play(
            self.deal, job.rules, deck=job.deck, seed=self.seed, max_battles=job.max_battles
        )


@public
@dataclass(frozen=True, repr=False)
class Tally(Results, Reported):
    """The result of `census` or `simulate`. Print it for a report.

    Tallies are equal if they count the same part of the same job alike. The attributes below are
    left out of that, as are the deals on show.
    """

    kernel: str = field(compare=False)
    seconds: float = field(compare=False)
    version: str = field(compare=False, default=_core.__version__)
    method: str | None = field(compare=False, default=None)

    @property
    def missing_shards(self) -> Runs:
        """The shards still to add. Its `str`, such as `0-3,7`, suits `sbatch --array`."""
        return self._shards.missing if self._shards else Runs()

    @property
    def longest(self) -> Witness | None:
        """A longest game that ended, if any did."""
        return self._witness(self._counts.longest)

    @property
    def shortest(self) -> Witness | None:
        """A shortest game that ended, if any did."""
        return self._witness(self._counts.shortest)

    @property
    def endless_deal(self) -> Deal | None:
        """A deal whose game never ends, if there is one."""
        example = self._counts.endless_deal
        return Deal(example.piles) if example else None

    def _witness(self, example: Example | None) -> Witness | None:
        if example is None:
            return None
        return Witness(example.length, Deal(example.piles), example.seed, self._question)

    # Joining shards

    def __add__(self, other: Self) -> Self:
        if not isinstance(other, Tally):
            return NotImplemented
        if difference := self._question.difference(other._question):
            raise PyanitsaError(
                f"these tallies come from different jobs, which differ in {difference}: "
                "only shards of one job add"
            )
        if self._shards is None or other._shards is None:
            raise PyanitsaError(
                "these tallies overlap: one is complete already, so the other's deals would be "
                "counted twice"
            )
        total = type(self)(
            self._question,
            self._counts + other._counts,
            self._shards.join(other._shards),
            join_names(self.kernel, other.kernel),
            self.seconds + other.seconds,
            join_names(self.version, other.version),
            join_names(self.method, other.method) or None,
        )
        total._check_deals()
        return total

    def __radd__(self, zero: Literal[0]) -> Self:
        """Let `sum` start from 0."""
        return self if type(zero) is int and zero == 0 else NotImplemented

    def _check_deals(self) -> None:
        whole = self._question.deals()
        if self.deals > whole or (self.complete and self.deals < whole):
            raise PyanitsaError(
                f"the counts cover {number(self.deals)} deals, but the job has {number(whole)}"
            )

    # Files

    def to_dict(self) -> dict[str, Any]:
        """The tally as plain data, ready for JSON. It is what `save` writes."""
        return {
            **files.header(files.TALLY),
            **self._question.to_dict(),
            **plain_fields(self, "exact", "complete", "mean_length"),
            "mean_length_error": plain(self.mean_length.error),
            "shards": plain(self._shards),
            "missing_shards": plain(self.missing_shards.spans),
            **self._counts.to_dict(),
            **plain_fields(self),
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Rebuild a tally from the `data` of `to_dict()`. Any other raises `CheckpointError`."""
        if not isinstance(data, Mapping):
            raise TypeError(f"a tally's data must be a mapping, not {type(data).__name__}")
        return cls._read(data, "this data")

    def save(self, path: files.PathLike) -> None:
        """Write the tally to `path` as JSON. If that fails, a file already there is kept."""
        try:
            files.write_json(Path(path), self.to_dict())
        except OSError as error:
            raise CheckpointError(f"cannot write {str(path)!r}: {error.strerror}") from error

    @classmethod
    def load(cls, path: files.PathLike) -> Self:
        """Read the tally that this or any earlier release saved at `path`."""
        source = repr(str(path))
        return cls._read(files.read_json(Path(path), source), source)

    @classmethod
    def _read(cls, data: Any, source: str) -> Self:
        files.check_header(data, files.TALLY, source)
        with files.reading_fields(source):
            question = Question.from_dict(data)
            tally = cls(
                question,
                Counts.from_dict(data, question),
                None if data["shards"] is None else Shards.from_dict(data["shards"]),
                str(data["kernel"]),
                read_seconds(data["seconds"]),
                str(data["version"]),
                str(data.get("method") or "") or None,
            )
            tally._check_deals()
        return tally

    # Views

    def to_frame(self) -> "hints.DataFrame":
        """A pandas table with a row for each `length`: its `deals`, and their `share` of all."""
        frame: hints.DataFrame = require("pandas", "frame").DataFrame(
            {
                "length": list(self.lengths),
                "deals": exact_column(list(self.lengths.values())),
                "share": [count / self.deals for count in self.lengths.values()],
            }
        )
        frame.attrs.update(
            unit=self.unit, complete=self.complete, missing_shards=str(self.missing_shards)
        )
        return frame

    def plot(self, ax: "hints.Axes | None" = None) -> "hints.Axes":
        """Draw the distribution of lengths, and return the axes."""
        return plot_tally(self, ax)

    def _report(self) -> Report:
        method = f"Method {self.method}, kernel" if self.method else "Kernel"
        origin = f"{method} {self.kernel}, {self.seconds:,.2f} s, pyanitsa {self.version}."
        return tally_report(self, origin)

    def __repr__(self) -> str:
        kind = ("" if self.complete else "partial ") + ("census" if self.exact else "sample")
        return (
            f"<Tally: {kind} of {len(self.deck.cards)} cards, {counted(self.deals, 'deals')}, "
            f"wins {' / '.join(map(number, self.wins))}, draws {number(self.draws)}, "
            f"endless {number(self.endless)}, unfinished {number(self.unfinished)}>"
        )


def join_names(*names: str | None) -> str:
    """All the methods, kernels or versions that had a part in a result."""
    return ", ".join(sorted({name for joined in names if joined for name in joined.split(", ")}))


def read_seconds(value: Any) -> float:
    if not 0 <= value < math.inf:
        raise PyanitsaError(f"it cannot have taken {value} seconds")
    return float(value)


def exact_column(counts: list[int]) -> Any:
    """Counts for pandas, which stay Python ints if a sum of them could overflow."""
    import numpy as np

    return np.array(counts, dtype=np.int64 if sum(counts) < 2**63 else object)
