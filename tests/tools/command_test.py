"""Runs the `allot` program that $ALLOT names, as a user would."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
CONFIG = EXAMPLES / "capacity-scheduler.xml"
PODS: list[str | Path] = ["--trace", EXAMPLES / "pods.csv", "--nodes", EXAMPLES / "nodes.csv"]
KEY = "yarn.scheduler.capacity."


class CommandTest(unittest.TestCase):
    def allot(self, status: int, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        done = subprocess.run([os.environ["ALLOT"], *arguments], capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def json_of(self, *arguments: str | Path) -> Any:
        return json.loads(self.allot(0, *arguments, "--json").stdout)

    def file(self, name: str, content: str, encoding: str = "utf-8") -> Path:
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / name
        path.write_bytes(content.encode(encoding))
        return path


class Usage(CommandTest):
    def test_every_help_has_examples(self) -> None:
        for command in ([], ["replay"], ["bench"], ["simulate"]):
            self.assertIn("Examples:", self.allot(0, *command, "--help").stdout)

    def test_a_bad_argument_is_named(self) -> None:
        self.assertIn("--threads", self.allot(2, "bench", "tree", "--threads", "0").stderr)
        self.assertIn("--seconds", self.allot(2, "bench", "tree", "--seconds", "nan").stderr)
        self.assertIn("--config", self.allot(2, "simulate", *PODS).stderr)
        self.assertIn("KEY=VALUE", self.allot(2, "simulate", "--config", CONFIG, *PODS, "--set", "x").stderr)


class Replay(CommandTest):
    def test_the_example_lends_room_and_takes_it_back(self) -> None:
        lines = self.allot(0, "replay", EXAMPLES / "borrowing.jsonl").stdout.splitlines()
        granted = [record["container"] for record in map(json.loads, lines) if record["event"] == "grant"]
        self.assertEqual(granted, ["early/1", "early/2", "early/3", "early/4", "late/1", "late/2"])

    def test_a_windows_file_gives_the_same_transcript(self) -> None:
        plain = EXAMPLES / "borrowing.jsonl"
        saved = self.file("s.jsonl", plain.read_text().replace("\n", "\r\n"), "utf-8-sig")
        self.assertEqual(self.allot(0, "replay", saved).stdout, self.allot(0, "replay", plain).stdout)

    def test_a_refused_configuration_exits_1_after_its_record(self) -> None:
        scenario = self.file("s.jsonl", '{"op":"config","files":["absent.xml"]}\n{"op":"report"}')
        record = json.loads(self.allot(1, "replay", scenario).stdout)
        self.assertEqual((record["line"], record["event"]), (1, "refused"))
        self.assertIn("absent.xml", record["why"])

    def test_an_unreadable_line_exits_2_and_plays_nothing(self) -> None:
        done = self.allot(2, "replay", self.file("s.jsonl", (EXAMPLES / "borrowing.jsonl").read_text() + "{"))
        self.assertIn("s.jsonl:10: ", done.stderr)
        self.assertEqual(done.stdout, "")

    def test_an_unreadable_file_names_the_cause(self) -> None:
        self.assertIn("No such file", self.allot(2, "replay", "absent.jsonl").stderr)
        self.assertIn("Is a directory", self.allot(2, "replay", EXAMPLES).stderr)
        self.assertIn("UTF-16", self.allot(2, "replay", self.file("s.jsonl", "{}", "utf-16")).stderr)

    def test_control_characters_do_not_reach_the_terminal(self) -> None:
        done = self.allot(2, "replay", self.file("s.jsonl", r'{"op":"\u001b[2J{}"}'))
        self.assertIn(r"\x1b[2J{}", done.stderr)


class Bench(CommandTest):
    def test_a_file_gives_rates_and_grants_for_each_leaf(self) -> None:
        lines = (EXAMPLES / "borrowing.jsonl").read_text().replace('"count":6', '"count":100000000').splitlines()
        workload = self.file("w.jsonl", "\n".join(lines[:4]))
        figures = self.json_of("bench", workload, "--seconds", "0.2", "--warm-up", "0")
        self.assertEqual(list(figures["grants_per_leaf"]), ["root.a", "root.b"])
        self.assertEqual(figures["grants_per_leaf"]["root.b"], 0)
        self.assertAlmostEqual(figures["grants_per_second"], 4 * figures["heartbeats_per_second"], delta=4)
        self.assertIn("set_up_seconds", figures)

    def test_an_unknown_name_lists_the_known_ones(self) -> None:
        self.assertIn("tree stock hot", self.allot(2, "bench", "tre").stderr)

    def test_a_scenario_with_heartbeats_is_refused(self) -> None:
        self.assertIn("borrowing.jsonl:5: ", self.allot(1, "bench", EXAMPLES / "borrowing.jsonl").stderr)


class Simulate(CommandTest):
    def test_the_example_cluster_finishes_every_job(self) -> None:
        report = self.json_of("simulate", "--config", CONFIG, "--trace", EXAMPLES / "jobs.tsv", "--threads", "2")
        self.assertEqual((report["jobs_finished"], report["jobs_refused"], report["balanced"]), (800, 0, True))

    def test_the_example_pods_run_in_their_queues(self) -> None:
        report = self.json_of("simulate", "--config", CONFIG, *PODS)
        finished = {queue["queue"]: queue["jobs_finished"] for queue in report["queues"]}
        self.assertEqual((finished["root"], finished["root.research"]), (8, 3))

    def test_refusals_come_with_reasons(self) -> None:
        arguments = ["simulate", "--config", str(CONFIG), "--set", KEY + "root.adhoc.state=STOPPED"]
        report = self.json_of(*arguments, *PODS)
        self.assertEqual([refusal["job"] for refusal in report["refusals"]], ["notebook"])
        self.assertIn(report["refusals"][0]["reason"], self.allot(0, *arguments, *PODS).stdout)

    def test_a_refused_configuration_exits_1(self) -> None:
        done = self.allot(1, "simulate", "--config", CONFIG, *PODS, "--set", KEY + "root.adhoc.capacity=50")
        self.assertIn("root", done.stderr)


if __name__ == "__main__":
    unittest.main()
