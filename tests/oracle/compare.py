"""Holds a transcript against YARN's (NAME.yarn.jsonl) or against stated outcomes (NAME.want.jsonl)."""

import json
import math
from collections import Counter, defaultdict
from pathlib import Path

from yarn import Record

COMPARED = {
    "refused": [],
    "grant": ["container", "node", "priority", "resources"],
    "end": ["container"],
    "reserve": ["app", "node", "resources"],
    "unreserve": ["app", "node"],
    "queue": ["queue", "label", "guaranteed", "maximum", "used", "reserved", "pending"],
    "user": ["queue", "label", "user", "used"],
    "app": ["app", "queue", "active"],
}


def parse(text: str) -> list[Record]:
    return [json.loads(line) for line in text.splitlines() if line.strip()]


def by_line(records: list[Record]) -> dict[int, Counter[str]]:
    lines: dict[int, Counter[str]] = defaultdict(Counter)
    for record in records:
        if record["event"] in COMPARED:
            kept = {key: record.get(key) for key in ["event", *COMPARED[record["event"]]]}
            lines[record["line"]][json.dumps(kept, sort_keys=True)] += 1
    return lines


def first_difference(scenario: Path, yarn: list[Record], ours: list[Record]) -> str | None:
    left, right = by_line(yarn), by_line(ours)
    fault = min((record["line"] for record in yarn if record["event"] == "fault"), default=math.inf)
    for line in sorted({*left, *right}):
        if line < fault and left[line] != right[line]:
            event = scenario.read_text().splitlines()[line - 1]
            return "\n".join(
                [
                    f"line {line}: {event[:300]}",
                    *(f"  only YARN:  {text}" for text in list(left[line] - right[line])[:5]),
                    *(f"  only allot: {text}" for text in list(right[line] - left[line])[:5]),
                ]
            )
    return None


def contains(whole: object, part: object) -> bool:
    if isinstance(part, dict) and isinstance(whole, dict):
        return all(contains(whole.get(key, 0), value) for key, value in part.items())
    if isinstance(part, list) and isinstance(whole, int):
        return bool(part[0] <= whole <= part[1])
    return whole == part


def first_unmet(wants: list[Record], records: list[Record]) -> str | None:
    for want in wants:
        times = sum(contains(record, want["match"]) for record in records)
        if not contains(times, want.get("times", 1)):
            return f"{want['why']}: {json.dumps(want['match'])} seen {times} times, wanted {want.get('times', 1)}"
    return None


def judge(scenario: Path, records: list[Record]) -> str | None:
    """None where the transcript is right, else what is wrong."""
    wants = scenario.with_suffix(".want.jsonl")
    if wants.exists():
        return first_unmet(parse(wants.read_text()), records)
    return first_difference(scenario, parse(scenario.with_suffix(".yarn.jsonl").read_text()), records)
