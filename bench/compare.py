#!/usr/bin/env python3
"""Times YARN and allot side by side on the churn workloads, and prints a Markdown table.

Needs Java 17, Maven and a release build. Run it on an otherwise idle machine: it takes about ten minutes.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ORACLE = ROOT / "tests/oracle/oracle"
ALLOT = ROOT / "build/release/bin/allot"
WORKLOADS = ["tree", "stock", "hot", "wide", "stuck", "gpu", "local"]
RUNS = [("actors", 1), ("actors", 2), ("locked", 1), ("locked", 2)]
HEADINGS = [
    "Workload",
    "YARN",
    "1 thread",
    "2 threads",
    "One lock",
    "2 threads / YARN",
    "2 threads / one lock",
    "Set-up, YARN",
    "Set-up, allot",
]

Figures = dict[str, float]


def output_of(*command: object) -> str:
    return subprocess.run(
        [str(part) for part in command], check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def time_yarn(workload: Path, seconds: float) -> list[Figures]:
    return [
        json.loads(output_of(ORACLE, "bench", workload, "--async-threads", threads, "--seconds", seconds))
        for threads in (0, 1)
    ]


def time_allot(workload: Path, engine: str, threads: int) -> Figures:
    options = ["--engine", engine, "--threads", threads, "--seconds", 1, "--warm-up", 0.3, "--json"]
    figures: Figures = json.loads(output_of(ALLOT, "bench", workload, *options))
    if not figures["shares_match"]:
        raise SystemExit(f"{workload.stem}: the leaves' shares are not those of a serial run")
    return figures


def row(workload: Path, seconds: float, repeats: int) -> list[str]:
    yarn = time_yarn(workload, seconds)
    best = max(mode["grants_per_second"] for mode in yarn)
    rounds = [[time_allot(workload, *run) for run in RUNS] for _ in range(repeats)]
    rates = [[run["grants_per_second"] for run in runs] for runs in rounds]
    one, two, locked = zip(*((rate[0], rate[1], max(rate[2:])) for rate in rates), strict=True)
    return [
        workload.stem,
        f"{best:,.0f}",
        *(f"{statistics.median(series) / 1e6:.2f} M" for series in (one, two, locked)),
        f"{statistics.median(two) / best:.0f}x",
        f"{statistics.median(ours / theirs for ours, theirs in zip(two, locked, strict=True)):.2f}x",
        f"{min(mode['set_up_seconds'] for mode in yarn):.0f} s",
        f"{statistics.median(runs[1]['set_up_seconds'] for runs in rounds):.2f} s",
    ]


def print_row(cells: list[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=WORKLOADS)
    parser.add_argument("--seed", type=int, default=1, help="varies the workloads")
    parser.add_argument("--seconds", type=float, default=5, help="for each of YARN's two modes")
    parser.add_argument("--repeats", type=int, default=3, help="of each of allot's runs")
    args = parser.parse_args()
    print_row(HEADINGS)
    print_row(["---", *["--:"] * (len(HEADINGS) - 1)])
    with tempfile.TemporaryDirectory() as folder:
        for name in args.workloads:
            workload = Path(folder) / f"{name}.jsonl"
            workload.write_text(output_of(ORACLE, "workload", name, "--seed", args.seed))
            print_row(row(workload, args.seconds, args.repeats))


if __name__ == "__main__":
    main()
