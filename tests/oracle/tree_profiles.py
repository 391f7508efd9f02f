"""Profiles for the queue tree's rarer settings."""

from generate import GPU, KEY, Scenario
from yarn import Record


class AbsoluteMaxima(Scenario):
    def features(self, profile: str) -> set[str]:
        return self.some("dominant", "labels", "changes")

    def configure(self) -> bool:
        self.mode = self.rng.choice(["absolute", "absolute", "vector"])
        return super().configure()

    def vary_settings(self) -> None:
        """Maxima shrink with depth, so that none is above its parent's."""
        rng = self.rng
        for key, capacity in list(self.settings.items()):
            if not key.endswith(".capacity") or key.startswith(KEY + "root.acc") or rng.random() < 0.4:
                continue
            depth = key.count(".q")
            factor = rng.uniform(1.6 - 0.2 * depth, 1.8 - 0.2 * depth)
            if self.mode == "absolute":
                memory, cores = (int(item.split("=")[1]) for item in capacity[1:-1].split(","))
                amounts = [f"memory={int(memory * factor)}", f"vcores={int(cores * factor)}"]
            else:
                amounts = [
                    f"memory={rng.choice([20000, 50000, '60%'])}",
                    f"vcores={rng.choice([12, 40, '75%'])}",
                ]
            if self.chance("dominant", 0.7):
                amounts.append(f"{GPU}={8 - 2 * depth}")
            self.settings[key.removesuffix("capacity") + "maximum-capacity"] = f"[{','.join(amounts)}]"


class QueueStates(Scenario):
    """Reloads that stop, start, add, remove and convert queues."""

    def features(self, profile: str) -> set[str]:
        return {"changes"} | self.some("users")

    def configure(self) -> bool:
        self.mode = "weight"
        return super().configure()

    def vary_settings(self) -> None:
        for path in [*self.children, *self.leaves][1:]:
            self.put(path, {"state": "STOPPED"}, 0.1)

    def reload(self, change: Record) -> bool:
        return self.send("reload", set={KEY + key: value for key, value in change.items()})

    def change(self) -> None:
        self.rng.choice([self.restate, self.restate, self.add, self.remove, self.convert, self.move])()

    def restate(self) -> None:
        path = self.rng.choice([*self.children, *self.leaves][1:])
        self.reload({f"{path}.state": self.rng.choice(["STOPPED", "RUNNING", "RUNNING", None])})

    def move(self) -> None:
        if self.apps:
            self.send("move", app=self.rng.choice(list(self.apps)), queue=self.rng.choice(list(self.leaves)))

    def relist(self, parent: str, children: list[str], change: Record) -> bool:
        names = ",".join(child.split(".")[-1] for child in children)
        if not self.reload({f"{parent}.queues": names, **change}):
            return False
        self.children[parent] = children
        return True

    def add_under(self, parent: str, change: Record) -> bool:
        leaf = f"{parent}.{self.name('q')}"
        change = {f"{leaf}.capacity": f"{self.rng.randint(1, 50)}w", **change}
        added = self.relist(parent, [*self.children.get(parent, []), leaf], change)
        if added:
            self.leaves[leaf] = []
        return added

    def add(self) -> None:
        self.add_under(self.rng.choice(list(self.children)), {})

    def remove(self) -> None:
        leaf = self.rng.choice(list(self.leaves))
        parent = leaf.rpartition(".")[0]
        others = [child for child in self.children[parent] if child != leaf]
        if others and self.is_idle(leaf) and self.relist(parent, others, self.perhaps_stop(leaf)):
            del self.leaves[leaf]

    def convert(self) -> None:
        leaf = self.rng.choice(list(self.leaves))
        if self.is_idle(leaf) and self.add_under(
            leaf, {f"{leaf}.ordering-policy": None, **self.perhaps_stop(leaf)}
        ):
            del self.leaves[leaf]

    def perhaps_stop(self, leaf: str) -> Record:
        return {f"{leaf}.state": "STOPPED"} if self.rng.random() < 0.7 else {}

    def is_idle(self, leaf: str) -> bool:
        """YARN would drop a leaf and orphan its applications, where allot refuses."""
        self.send("report")
        books = [record for record in self.records if record["line"] == len(self.events)]
        return not any(record["event"] == "app" and record["queue"] == leaf for record in books)


class SizeBasedWeight(Scenario):
    def features(self, profile: str) -> set[str]:
        return self.some("users", "dominant", "labels")

    def vary_settings(self) -> None:
        for path in self.leaves:
            self.put(path, {"ordering-policy": "fair"})
            self.put(path, {"ordering-policy.fair.enable-size-based-weight": True}, 0.8)


class OtherOrders(Scenario):
    def features(self, profile: str) -> set[str]:
        return {"users", "labels"}

    def vary_settings(self) -> None:
        if self.rng.random() < 0.5:
            self.settings["yarn.node-labels.exclusive-enforced-partitions"] = "x"
        for path in self.leaves:
            self.put(
                path, {"ordering-policy": self.rng.choice(["fifo-with-partitions", "fifo-for-pending-apps"])}
            )
            self.put(
                path, {"ordering-policy.exclusive-enforced-partitions": self.rng.choice(["x", "x,y"])}, 0.7
            )

    def vary_submission(self, fields: Record) -> None:
        labels = self.leaves[fields["queue"]]
        if labels and self.rng.random() < 0.5:
            fields["label"] = self.rng.choice(labels)


class Units(Scenario):
    """Memory written with units, and a resource type that has a unit and a rounding step."""

    def features(self, profile: str) -> set[str]:
        return {"dominant", "capacities"}

    def vary_settings(self) -> None:
        self.settings |= {
            "yarn.resource-types": f"{GPU},disk",
            "yarn.resource-types.disk.units": "G",
            "yarn.resource-types.disk.minimum-allocation": 5,
            "yarn.resource-types.disk.maximum-allocation": 60,
        }
        for path in self.leaves:
            memory = self.rng.choice(["memory-mb=6144", "memory-mb=6G", "memory=8g", "memory=5000M"])
            self.put(path, {"maximum-allocation": f"{memory},vcores=4,gpu=2,disk=40"}, 0.4)

    def capacity(self, percent: int, share: float) -> object:
        if self.mode != "absolute":
            return super().capacity(percent, share)
        memory, cores = int(131072 * share * percent / 100), int(100 * share * percent / 100)
        unit, size = self.rng.choice(
            [("Mi", 2**20), ("Ki", 2**10), ("M", 10**6), ("k", 10**3), ("Gi", 2**30)]
        )
        return f"[memory={memory * 2**20 // size}{unit},vcores={cores}]"

    def size(self, memory: list[int], cores: list[int], gpus: list[int]) -> Record:
        size = super().size(memory, cores, gpus)
        return size | {"disk": size["memory-mb"] // self.rng.choice([100, 200, 1000])}


SPOILERS: dict[str, list[object]] = {
    "capacity": [
        None,
        0,
        101,
        -1,
        "50%",
        "2w",
        "0w",
        "10001w",
        "[memory=4096,vcores=2]",
        "[memory=50%,vcores=1w]",
        " 50 ",
    ],
    "maximum-capacity": [-1, 0, 1, 150, "2w", "all", "[memory=1024,vcores=1]", "[memory=1Ti,vcores=999]"],
    "queues": [None, "extra"],
    "state": ["STOPPED", "running", "DRAINING", " RUNNING"],
    "ordering-policy": ["fair", " fifo ", "utilization", "priority-utilization", "FIFO"],
    "accessible-node-labels": ["*", "x", "x, y", "z", " "],
    "accessible-node-labels.x.capacity": [None, 0, 100, "1w", "[memory=4096,vcores=2]"],
    "accessible-node-labels.y.maximum-capacity": [-1, 50, 101],
    "default-node-label-expression": ["x", " ", "z"],
    "allow-zero-capacity-sum": [True],
    "maximum-allocation-mb": [2048, 99999, "4g"],
    "maximum-allocation": ["memory-mb=4096,vcores=2", "memory-mb=4Gi", "disk=1", "vcores=99"],
    "user-settings.u1.weight": [0, 1.5, -1, "heavy"],
    "default-application-lifetime": [0, 100000, 900000],
    "maximum-application-lifetime": [0, 500000],
    "priority": ["0x2", 1.5],
}


class Verdicts(Scenario):
    """A sound configuration with a few keys spoiled. YARN refuses about half."""

    def features(self, profile: str) -> set[str]:
        return self.some("labels", "capacities", "dominant")

    def vary_settings(self) -> None:
        for _ in range(self.rng.randint(1, 3)):
            suffix = self.rng.choice(list(SPOILERS))
            key = f"{KEY}{self.rng.choice([*self.children, *self.leaves])}.{suffix}"
            self.settings[key] = self.rng.choice(SPOILERS[suffix])

    def play(self, steps: int) -> None:
        super().play(min(steps, 100))
