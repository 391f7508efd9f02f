"""Random scenarios. The generator watches YARN's answers, so that it names live containers."""

import random

from yarn import Record, Yarn

KEY = "yarn.scheduler.capacity."
DOMINANT = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"
GPU = "yarn.io/gpu"
FEATURES = ["users", "dominant", "labels", "locality", "capacities", "changes", "dynamic"]
PROFILES = ["basic", *FEATURES, "all"]


def split(rng: random.Random, total: int, parts: int) -> list[int]:
    cuts = sorted(rng.sample(range(1, total), parts - 1))
    return [high - low for low, high in zip([0, *cuts], [*cuts, total])]


class Scenario:
    def __init__(self, yarn: Yarn, profile: str, seed: int) -> None:
        self.yarn, self.rng = yarn, random.Random(f"{profile}/{seed}")
        self.on = self.features(profile)
        self.events: list[Record] = []
        self.records: list[Record] = []
        self.settings: Record = {}
        self.children: dict[str, list[str]] = {}
        self.leaves: dict[str, list[str]] = {}  # path -> the labels that it may use
        self.racks: dict[str, str] = {}  # node -> rack
        self.apps: dict[str, list[str]] = {}  # app -> the labels that it may use
        self.masters: set[str] = set()
        self.waiting: set[str] = set()
        self.asks: dict[tuple[str, int], Record] = {}
        self.containers: dict[str, str] = {}  # container -> node
        self.labels = ["x", "y"] if "labels" in self.on else []
        self.mode = (
            self.rng.choice(["weight", "absolute", "vector"]) if "capacities" in self.on else "percent"
        )
        self.serial = 0
        self.faulted = False  # the scenario ends just before YARN's first fault

    def features(self, profile: str) -> set[str]:
        return {f for f in FEATURES if f == profile or (profile == "all" and self.rng.random() < 0.6)}

    def vary_settings(self) -> None:
        """A subclass's last word on the configuration."""

    def vary_submission(self, fields: Record) -> None:
        """A subclass's last word on a submit event."""

    def some(self, *features: str) -> set[str]:
        return {feature for feature in features if self.rng.random() < 0.5}

    def put(self, path: str, options: Record, probability: float = 1) -> None:
        """Sets each of a queue's options, with that probability."""
        for key, value in options.items():
            if self.rng.random() < probability:
                self.settings[f"{KEY}{path}.{key}"] = value

    def chance(self, feature: str, probability: float) -> bool:
        return feature in self.on and self.rng.random() < probability

    def name(self, prefix: str) -> str:
        self.serial += 1
        return f"{prefix}{self.serial:03}"

    def send(self, op: str, **fields: object) -> bool:
        event = {"op": op, **fields}
        answer = [] if self.faulted else self.yarn.send(event)
        self.faulted |= any(record["event"] == "fault" for record in answer)
        if self.faulted:
            return False
        self.events.append(event)
        for record in answer:
            self.records.append({"line": len(self.events), **record})
            app = record.get("container", "").split("/")[0]
            if record["event"] == "grant":
                self.containers[record["container"]] = record["node"]
                self.waiting.discard(app)
            elif record["event"] == "end":
                del self.containers[record["container"]]
                if record["container"] in self.masters:
                    self.apps.pop(app, None)
        return all(record["event"] != "refused" for record in answer)

    def configure(self) -> bool:
        rng, put = self.rng, self.settings.__setitem__
        put("yarn.scheduler.minimum-allocation-mb", rng.choice([512, 1024, 1024]))
        put("yarn.scheduler.maximum-allocation-mb", 16384)
        put("yarn.scheduler.maximum-allocation-vcores", 16)
        put(KEY + "maximum-am-resource-percent", rng.choice([0.1, 0.25, 0.5]) if "users" in self.on else 1)
        put(KEY + "per-node-heartbeat.maximum-offswitch-assignments", rng.choice([1, 1, 3, 100]))
        if "dominant" in self.on:
            put(KEY + "resource-calculator", DOMINANT)
            put("yarn.resource-types", GPU)
        if "users" in self.on:
            put("yarn.cluster.max-application-priority", 3)
        if "locality" in self.on:
            put(KEY + "node-locality-delay", rng.choice([-1, 1, 3, 40]))
            put(KEY + "rack-locality-additional-delay", rng.choice([-1, 0, 2]))
        if self.mode == "vector":
            put(KEY + "legacy-queue-mode.enabled", False)
        for label in self.labels:
            put(f"{KEY}root.accessible-node-labels.{label}.capacity", 100)
        self.add_queue("root", self.labels, 1.0)
        if "dynamic" in self.on:
            self.add_dynamic_parent()
        self.vary_settings()
        if not self.send("config", set=dict(self.settings)):
            return False
        for label in self.labels:
            self.send("label", label=label, exclusive=rng.random() < 0.5)
        return True

    def add_queue(self, path: str, labels: list[str], share: float) -> None:
        rng, depth = self.rng, path.count(".")
        if depth == 3 or (depth > 0 and rng.random() < 0.7):
            self.add_leaf(path, labels)
            return
        names = [self.name("q") for _ in range(rng.randint(2, 3))]
        self.children[path] = [f"{path}.{name}" for name in names]
        self.settings[f"{KEY}{path}.queues"] = ",".join(names)
        access = {label: rng.sample(names, rng.randint(1, len(names))) for label in labels}
        for label, holders in access.items():
            for name, percent in zip(holders, split(rng, 100, len(holders))):
                prefix = f"{KEY}{path}.{name}.accessible-node-labels.{label}."
                self.settings[prefix + "capacity"] = self.capacity(percent, share)
                if self.mode == "percent" and rng.random() < 0.3:
                    self.settings[prefix + "maximum-capacity"] = rng.randint(percent, 100)
        by_priority = self.chance("users", 0.2)
        if by_priority:
            self.settings[f"{KEY}{path}.ordering-policy"] = "priority-utilization"
        for name, percent in zip(names, split(rng, 100, len(names))):
            prefix, own = f"{KEY}{path}.{name}.", [label for label in labels if name in access[label]]
            self.settings[prefix + "capacity"] = self.capacity(percent, share)
            if self.mode != "absolute" and rng.random() < 0.4:
                self.settings[prefix + "maximum-capacity"] = rng.randint(percent, 100)
            if self.labels:
                self.settings[prefix + "accessible-node-labels"] = ",".join(own) or " "
            if by_priority:
                self.settings[prefix + "priority"] = rng.randint(0, 2)
            self.add_queue(f"{path}.{name}", own, share * percent / 100)

    def capacity(self, percent: int, share: float) -> object:
        memory, cores = int(131072 * share * percent / 100), int(100 * share * percent / 100)
        vector = self.rng.choice([percent, f"{percent}w", f"[memory={memory // 2},vcores={percent}%]"])
        return {
            "percent": percent,
            "weight": f"{percent}w",
            "vector": vector,
            "absolute": f"[memory={memory},vcores={cores}]",
        }[self.mode]

    def add_leaf(self, path: str, labels: list[str]) -> None:
        rng, prefix = self.rng, f"{KEY}{path}."
        self.leaves[path] = labels
        self.settings[prefix + "user-limit-factor"] = (
            rng.choice([0.5, 1, 2, 10, -1]) if "users" in self.on else -1
        )
        options: Record = {
            "minimum-user-limit-percent": rng.choice([20, 25, 50]),
            "ordering-policy": "fair",
            "user-settings.u1.weight": rng.choice([0.5, 1]),
            "max-parallel-apps": rng.randint(1, 3),
            "maximum-applications": rng.randint(2, 6),
            "maximum-allocation-mb": 6144,
        }
        self.settings.update(
            {prefix + key: value for key, value in options.items() if self.chance("users", 0.3)}
        )
        if "users" in self.on:
            self.settings.setdefault(prefix + "ordering-policy", "fifo")

    def add_dynamic_parent(self) -> None:
        parent = self.rng.choice(list(self.leaves))
        del self.leaves[parent]
        prefix = f"{KEY}{parent}."
        self.settings.pop(prefix + "ordering-policy", None)
        self.settings.update(
            {
                prefix + "auto-queue-creation-v2.enabled": True,
                prefix + "auto-queue-creation-v2.max-queues": self.rng.choice([2, 100]),
                prefix + "auto-queue-creation-v2.template.capacity": f"{self.rng.randint(1, 5)}w",
                KEY + "queue-mappings": f"u:u1:{parent}.%user,u:u2:{parent}.%primary_group",
            }
        )
        self.leaves.update({f"{parent}.{self.name('d')}": [] for _ in range(2)})

    def size(self, memory: list[int], cores: list[int], gpus: list[int]) -> Record:
        size = {"memory-mb": self.rng.choice(memory), "vcores": self.rng.choice(cores)}
        return {**size, GPU: self.rng.choice(gpus)} if self.chance("dominant", 0.4) else size

    def node_size(self) -> Record:
        return self.size([8192, 16384, 24576, 30000], [8, 16, 24], [2, 4])

    def add_node(self) -> None:
        node, label = self.name("n"), self.rng.choice(["", "", *self.labels])
        self.racks[node] = f"/r{self.rng.randint(1, 3)}"
        self.send(
            "node",
            node=node,
            rack=self.racks[node],
            resources=self.node_size(),
            **({"label": label} if label else {}),
        )

    def submit(self) -> None:
        rng, app = self.rng, self.name("a")
        queue = rng.choice(list(self.leaves))
        fields: Record = {
            "app": app,
            "user": f"u{rng.randint(1, 4 if self.on & {'users', 'dynamic'} else 1)}",
            "queue": queue,
        }
        if "dynamic" in self.on:
            fields["groups"] = ["g" + fields["user"]]
            if rng.random() < 0.3:
                del fields["queue"]
        if rng.random() < 0.7:
            fields["master"] = {"memory-mb": rng.choice([1024, 1536, 2048]), "vcores": 1}
        if self.chance("users", 0.3):
            fields["priority"] = rng.randint(0, 3)
        self.vary_submission(fields)
        if self.send("submit", **fields):
            self.apps[app] = self.leaves[queue]
            if "master" in fields:
                self.masters.add(f"{app}/1")
                self.waiting.add(app)

    def ask(self, app: str) -> None:
        rng, priority = self.rng, self.rng.randint(1, 3)
        if (app, priority) not in self.asks:
            ask: Record = {"resources": self.size([500, 1024, 2048, 3000, 4096, 7168], [1, 1, 2, 4], [1, 2])}
            if self.apps[app] and rng.random() < 0.5:
                ask["label"] = rng.choice(self.apps[app])
            self.asks[app, priority] = ask
        fields = {
            "app": app,
            "priority": priority,
            "count": rng.choice([0, 1, 2, 5, 10, 30]),
            **self.asks[app, priority],
        }
        if fields["count"] and self.chance("locality", 0.7):
            hosts = rng.sample(list(self.racks), rng.randint(1, 2))
            fields["hosts"] = {host: fields["count"] for host in hosts}
            fields["racks"] = {self.racks[host]: fields["count"] for host in hosts}
            if rng.random() < 0.15:
                fields["relax"] = False
        self.send("ask", **fields)

    def heartbeat(self) -> None:
        node = self.rng.choice(list(self.racks))
        done = [
            name
            for name, at in self.containers.items()
            if at == node and name not in self.masters and self.rng.random() < 0.08
        ]
        self.send("heartbeat", node=node, **({"completed": done} if done else {}))

    def change(self) -> None:
        rng = self.rng
        node, kind = (
            rng.choice(list(self.racks)),
            rng.choice(["add", "remove", "resize", "relabel", "move", "reload"]),
        )
        if kind == "add":
            self.add_node()
        elif kind == "remove" and len(self.racks) > 3:
            del self.racks[node]
            self.send("remove-node", node=node)
        elif kind == "resize":
            self.send("resize-node", node=node, resources=self.node_size())
        elif kind == "relabel" and self.labels:
            self.send("relabel", node=node, label=rng.choice(["", *self.labels]))
        elif kind == "move" and self.apps:
            self.send("move", app=rng.choice(list(self.apps)), queue=rng.choice(list(self.leaves)))
        elif kind == "reload" and self.mode in ("percent", "weight"):
            siblings = rng.choice(list(self.children.values()))
            shares = split(rng, rng.choice([100, 100, 100, 110]), len(siblings))
            change = {
                f"{KEY}{path}.capacity": self.capacity(min(share, 100), 1)
                for path, share in zip(siblings, shares)
            }
            self.send(
                "reload", set={**change, **{f"{KEY}{path}.maximum-capacity": None for path in siblings}}
            )

    def play(self, steps: int) -> None:
        rng = self.rng
        if not self.configure():
            return
        for _ in range(rng.randint(4, 10)):
            self.add_node()
        for step in range(1, steps + 1):
            roll, running = rng.random(), [app for app in self.apps if app not in self.waiting]
            if self.chance("changes", 0.04):
                self.change()
            elif roll < 0.05 or not self.apps:
                self.submit()
            elif roll < 0.17 and running:
                self.ask(rng.choice(running))
            elif roll < 0.185:
                app = rng.choice(list(self.apps))
                del self.apps[app]
                self.send("finish", app=app)
            elif roll < 0.21 and (tasks := [name for name in self.containers if name not in self.masters]):
                self.send("release", container=rng.choice(tasks))
            elif roll < 0.23 and running and "locality" in self.on:
                self.send(
                    "blacklist",
                    app=rng.choice(running),
                    **{rng.choice(["add", "remove"]): [rng.choice(list(self.racks))]},
                )
            else:
                self.heartbeat()
            if step % 100 == 0:
                self.send("report")
