"""Set-up events for the churn benchmark: a cluster, and applications that want more than it has."""

import random
from dataclasses import dataclass

from generate import DOMINANT, GPU, KEY
from yarn import Record


@dataclass(frozen=True)
class Shape:
    fanout: tuple[int, ...] = (4, 5, 10)
    nodes: int = 5000
    apps: int = 2000
    per_heartbeat: int = 8
    labelled: bool = False  # also turns on dominant-resource comparison and GPUs
    local: bool = False
    stuck: float = 0  # the share of applications whose queue or user is at its limit


SHAPES = {
    "tree": Shape(),
    "stock": Shape(per_heartbeat=1),  # YARN's default: one off-switch container a heartbeat
    "hot": Shape(fanout=(1,)),
    "wide": Shape(fanout=(10, 10, 20), apps=8000),
    "gpu": Shape(labelled=True),
    "local": Shape(local=True),
    "stuck": Shape(stuck=0.9),
}


def build(name: str, seed: int) -> list[Record]:
    shape, rng = SHAPES[name], random.Random(f"{name}/{seed}")
    settings: Record = {
        "yarn.scheduler.maximum-allocation-vcores": 8,
        KEY + "global-queue-max-application": 10_000_000,
        KEY + "maximum-applications": 10_000_000,
        KEY + "maximum-am-resource-percent": 1,
        KEY + "per-node-heartbeat.maximum-offswitch-assignments": shape.per_heartbeat,
        KEY + "per-node-heartbeat.maximum-container-assignments": shape.per_heartbeat,
    }
    if shape.labelled:
        settings |= {
            KEY + "resource-calculator": DOMINANT,
            "yarn.resource-types": GPU,
            KEY + "root.accessible-node-labels.gpu.capacity": 100,
        }
    leaves = ["root"]
    for depth, width in enumerate(shape.fanout):
        for parent in leaves:
            settings[f"{KEY}{parent}.queues"] = ",".join(f"q{index}" for index in range(width))
        leaves = [f"{parent}.q{index}" for parent in leaves for index in range(width)]
        for path in leaves:
            weight = f"{rng.randint(1, 4)}w"
            settings[f"{KEY}{path}.capacity"] = weight
            settings[f"{KEY}{path}.maximum-capacity"] = 100 if width == 1 else 60 if depth == 0 else 80
            if shape.labelled:
                settings[f"{KEY}{path}.accessible-node-labels.gpu.capacity"] = weight
    for path in leaves:
        settings[f"{KEY}{path}.user-limit-factor"] = 0.001 if rng.random() < shape.stuck else 100
        settings[f"{KEY}{path}.minimum-user-limit-percent"] = 25
        settings[f"{KEY}{path}.ordering-policy"] = (
            "fair" if len(leaves) == 1 else rng.choice(["fifo", "fair"])
        )

    events: list[Record] = [{"op": "config", "set": settings}]
    if shape.labelled:
        events.append({"op": "label", "label": "gpu", "exclusive": True})
    for index in range(shape.nodes):
        node: Record = {
            "op": "node",
            "node": f"n{index}",
            "rack": f"/r{index // 40}",
            "resources": {"memory-mb": 65536, "vcores": 32},
        }
        if shape.labelled and index % 5 == 0:
            node["label"], node["resources"][GPU] = "gpu", 8
        events.append(node)
    for index in range(shape.apps):
        events.append(
            {
                "op": "submit",
                "app": f"a{index}",
                "user": f"u{rng.randrange(50)}",
                "queue": leaves[index % len(leaves)],
            }
        )
        ask: Record = {
            "op": "ask",
            "app": f"a{index}",
            "count": 100_000_000,
            "resources": {
                "memory-mb": rng.choice([1024, 2048, 4096, 8192]),
                "vcores": rng.choice([1, 1, 2, 4]),
            },
        }
        if shape.labelled and rng.random() < 0.2:
            ask["label"], ask["resources"][GPU] = "gpu", 1
        if shape.local:
            hosts = rng.sample(range(shape.nodes), 30)
            ask["hosts"] = {f"n{host}": ask["count"] for host in hosts}
            ask["racks"] = {f"/r{host // 40}": ask["count"] for host in hosts}
        events.append(ask)
    return events
