"""The crossing into Rust: a question and a cut become a numbered list of chunks."""

from collections.abc import Iterable

from .. import _core
from ..checks import choice
from ..errors import PyanitsaError
from ..question import MAX_DIGITS, Question

FASTEST = "fastest"
PLAIN_CUTS = ("plain-1", "sample-1")  # these play each deal on its own
# A shard that names no cut takes the first of these that fits, as in every release. Frozen.
SHARD_CUTS = ("merged-1", "classes-1", *PLAIN_CUTS)


def core_job(question: Question, cuts: Iterable[str] = _core.CUTS) -> _core.Job:
    """The job under the first of `cuts` that fits. One that could never finish is refused."""
    if question.magnitude() >= MAX_DIGITS:
        raise question.too_large()
    fields = question.to_dict()
    for cut in cuts:
        try:
            if job := _core.job(cut, **fields):
                return job
        except OverflowError:
            raise question.too_large() from None
    raise PyanitsaError(
        f"the cut {cut!r} does not fit this job: leave out cut=, or name one that does, such as "
        f"{core_job(question).cut!r}"
    )


def asked_job(question: Question, cut: str | None, shard: object) -> _core.Job:
    """The job that a caller's `cut=` and `shard=` ask for."""
    if cut is None and shard is not None:
        return core_job(question, SHARD_CUTS)
    if cut is None or choice("cut", cut, (FASTEST, *_core.CUTS)) == FASTEST:
        return core_job(question)
    return core_job(question, [cut])
