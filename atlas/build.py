"""Write docs/atlas.md and docs/results.md from atlas/results/, and compute what is missing there.

Jobs run cheapest first, and each is saved as it finishes, so Ctrl-C loses little. A census, a
sample or a hunt even resumes from its checkpoint.
"""

import argparse
import gzip
import json
import sys
import time
from pathlib import Path
from typing import Any

import findings
import plan
import pyanitsa as pn
from page import Page
from pyanitsa.cli.strategy_flags import named_strategy


def compute(job: plan.Job, folder: Path, scale: float, threads: int | None) -> None:
    arguments: dict[str, Any] = {
        name: max(1, round(value * scale)) if name in ("games", "steps") else value
        for name, value in job.arguments.items()
    }
    checkpoint = folder / f"{job.name}.checkpoint"
    if names := arguments.get("strategies"):
        arguments["strategies"] = {seat: named_strategy(name) for seat, name in names.items()}
    if job.call in ("census", "simulate", "hunt"):
        arguments["checkpoint"] = checkpoint
    result = getattr(pn, job.call)(**arguments, threads=threads)
    text = json.dumps(result.to_dict(), separators=(",", ":"))
    draft = folder / f"{job.name}.saving"
    draft.write_bytes(gzip.compress(text.encode(), mtime=0))
    draft.replace(job.path(folder))
    for leftover in folder.glob(f"{checkpoint.name}*"):
        leftover.unlink()


def options() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--compute", nargs="*", metavar="NAME", help="these jobs, such as 'small-*', or all")
    add("--again", action="store_true", help="compute them even if they are saved")
    add("--within", type=float, metavar="S", help="only jobs of about S core-seconds or less")
    add("--scale", type=float, default=1, help="multiply all games and steps, for a trial")
    add("--threads", type=int, metavar="N", help="how many threads (default: every core)")
    add("--list", action="store_true", help="only list each job's state, cost and command")
    add("--results", type=Path, default=plan.ROOT / "atlas/results", metavar="FOLDER")
    add("--page", type=Path, default=plan.ROOT / "docs/atlas.md", metavar="FILE")
    return parser


def main() -> None:
    parser = options()
    args = parser.parse_args()
    if unknown := [name for name in args.compute or [] if not plan.matching([name])]:
        parser.error(f"no job is named {unknown[0]!r}; --list names them all")
    if args.scale != 1 and args.results.resolve() == parser.get_default("results"):
        parser.error("--scale is for a trial, so give it its own --results")
    if args.results != parser.get_default("results") and args.page == parser.get_default("page"):
        args.page = args.results / "atlas.md"

    def cost(job: plan.Job) -> float:
        return job.cost * (float(args.scale) if job.call in ("simulate", "hunt") else 1.0)

    jobs = sorted(plan.matching(args.compute or ["*"]), key=cost)
    jobs = [job for job in jobs if args.within is None or cost(job) <= args.within]
    if args.list:
        for job in jobs:
            state = "saved" if job.path(args.results).exists() else "missing"
            print(f"{job.name:<40}{state:<8}{cost(job):>6.1f} core-s  {job.command()}")
        return

    args.results.mkdir(parents=True, exist_ok=True)
    try:
        for job in jobs if args.compute is not None else []:
            if args.again or not job.path(args.results).exists():
                began = time.perf_counter()
                compute(job, args.results, args.scale, args.threads)
                print(f"{job.name:<40}{time.perf_counter() - began:>7.1f} s", flush=True)
    except KeyboardInterrupt:
        print("stopped: the same command, without --again, goes on from here", file=sys.stderr)
        sys.exit(130)
    finally:
        atlas = Page(args.results)
        pages = {args.page: atlas.text(), args.page.with_name("results.md"): findings.text(atlas)}
        for path, text in pages.items():
            path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
