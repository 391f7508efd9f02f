"""Builds and drives the Java side: Hadoop's own ResourceManager and CapacityScheduler."""

import hashlib
import json
import os
import select
import socket
import subprocess
from pathlib import Path
from typing import Any

Record = dict[str, Any]
HERE = Path(__file__).resolve().parent


def java(main: str, *options: str) -> list[str]:
    """The command that runs a class of java/. The first use fetches Hadoop and compiles."""
    sources = sorted((HERE / "java").glob("*.java"))
    digest = hashlib.sha256(b"".join(p.read_bytes() for p in [HERE / "pom.xml", *sources])).hexdigest()[:12]
    build = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "yarn-oracle" / digest
    jars, hosts = build / "classpath", build / "hosts"
    if not hosts.exists():
        build.mkdir(parents=True, exist_ok=True)
        (build / "pom.xml").write_bytes((HERE / "pom.xml").read_bytes())
        subprocess.run(
            ["mvn", "-q", "-B", "dependency:build-classpath", f"-Dmdep.outputFile={jars}"],
            cwd=build,
            check=True,
            stdout=2,
        )
        (build / "options").write_text(f'-cp "{build}:{jars.read_text()}"')
        subprocess.run(
            ["javac", "-proc:none", "-nowarn", f"@{build}/options", "-d", build, *sources], check=True
        )
        hosts.write_text(f"127.0.0.1 localhost {socket.gethostname()}\n")  # so that no name is looked up
    return [
        "java",
        f"-Djdk.net.hosts.file={hosts}",
        "--add-opens=java.base/java.lang=ALL-UNNAMED",
        *options,
        f"@{build}/options",
        main,
    ]


def decisions(records: list[Record]) -> list[str]:
    return sorted(json.dumps(record) for record in records if "why" not in record)


class Yarn:
    """Serves any number of scenarios: each config event starts a new cluster.

    Hadoop keeps the resource types in static fields, so each set of them gets JVMs of its own. The
    answers are unmodified YARN's. A mended twin runs beside it, only to mark where the two part.
    """

    def __init__(self) -> None:
        self.jvms: dict[tuple[str, bool], subprocess.Popen[str]] = {}
        self.types = ""
        self.twin = False

    def send(self, event: Record, folder: Path = Path()) -> list[Record]:
        if event["op"] == "config":
            texts = [(folder / name).read_text(errors="replace") for name in event.get("files", [])]
            self.types = json.dumps(
                [
                    [text for text in texts if "yarn.resource-types" in text],
                    [item for item in event.get("set", {}).items() if "yarn.resource-types" in item[0]],
                ]
            )
            self.twin = "DominantResourceCalculator" in json.dumps([event, texts])
            event = {**event, "folder": str(folder.resolve())}
        answer = self.ask(event, mended=False)
        if self.twin and decisions(answer) != decisions(self.ask(event, mended=True)):
            self.twin = False
            answer.append({"event": "fault", "why": "YARN withheld more headroom than the blocked ask needs"})
        return answer

    def ask(self, event: Record, mended: bool) -> list[Record]:
        if (self.types, mended) not in self.jvms:
            command = java("Oracle", "-XX:+UseSerialGC", f"-Dmended={mended}")
            self.jvms[self.types, mended] = subprocess.Popen(
                command, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        jvm = self.jvms[self.types, mended]
        assert jvm.stdin and jvm.stdout
        print(json.dumps(event), file=jvm.stdin, flush=True)
        if not select.select([jvm.stdout], [], [], 120)[0] or not (answer := jvm.stdout.readline()):
            jvm.kill()
            raise SystemExit(f"YARN hung or stopped at {event}")
        records: list[Record] = json.loads(answer)
        return records

    def run(self, scenario: Path) -> list[Record]:
        lines = enumerate(scenario.read_text().splitlines(), 1)
        return [
            {"line": number, **record}
            for number, line in lines
            if line.strip()
            for record in self.send(json.loads(line), scenario.parent)
        ]
