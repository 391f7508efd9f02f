"""Profiles for who may run where."""

import json

from generate import KEY, Scenario
from yarn import Record

GROUPS = {"u1": ["g1", "g2"], "u2": ["g2"], "u3": ["g3", "g1", "g2"], "u4": ["g4"], "u.5": ["g.5", "g1"]}
V2 = "auto-queue-creation-v2."


class Routed(Scenario):
    """Users in overlapping groups, who submit more often than in other profiles."""

    def vary_submission(self, fields: Record) -> None:
        fields["user"] = self.rng.choice(list(GROUPS))
        fields["groups"] = GROUPS[fields["user"]]

    def heartbeat(self) -> None:
        if self.rng.random() < 0.08:
            self.submit()
        else:
            super().heartbeat()

    def make_parent(self) -> str:
        """Takes a leaf out of use, so that queues can be created under it."""
        parent = self.rng.choice([path for path in self.leaves if f"{KEY}{path}.capacity" in self.settings])
        del self.leaves[parent]
        self.settings.pop(f"{KEY}{parent}.ordering-policy", None)
        return parent


class AccessLists(Routed):
    def features(self, profile: str) -> set[str]:
        return self.some("users")

    def access_list(self) -> str:
        users = ",".join(self.rng.sample(list(GROUPS), self.rng.randint(0, 2)))
        group = f"g{self.rng.randint(1, 4)}"
        return self.rng.choice(["*", " ", users or " ", f"{users} {group}", f"{users} {group}", f" {group}"])

    def priority_list(self) -> str:
        rng = self.rng
        holders = rng.sample(["user=*", "user=u1,u2", "user=u3 group=g2", "user=u4 group=g1,g3"], 2)
        return "".join(
            f"[{who} max_priority={most} default_priority={rng.randint(0, most)}]"
            for who, most in zip(holders, rng.sample(range(4), 2))
        )

    def vary_settings(self) -> None:
        rng = self.rng
        self.settings["yarn.acl.enable"] = rng.random() < 0.9
        self.settings["yarn.cluster.max-application-priority"] = 3
        self.put("root", {"acl_submit_applications": " ", "acl_administer_queue": "u1"}, 0.9)
        for path in [*self.children, *self.leaves][1:]:
            self.put(path, {"acl_submit_applications": self.access_list()}, 0.8)
            self.put(path, {"acl_administer_queue": self.access_list()}, 0.3)
        for path in self.leaves:
            options = {
                "acl_application_max_priority": self.priority_list(),
                "default-application-priority": 1,
            }
            self.put(path, options, 0.4)
        if rng.random() < 0.5:
            parent = self.make_parent()
            self.put(parent, {V2 + "enabled": True})
            kinds = ["template", "leaf-template", "parent-template"]
            self.put(
                parent, {f"{V2}{kind}.acl_submit_applications": self.access_list() for kind in kinds}, 0.6
            )
            self.leaves.update({f"{parent}.d1": [], f"{parent}.d2.d3": []})

    def vary_submission(self, fields: Record) -> None:
        super().vary_submission(fields)
        if self.rng.random() < 0.5:
            fields["priority"] = self.rng.randint(0, 4)

    def submit(self) -> None:
        super().submit()
        # YARN forgets the access lists of a queue that it has just created, until the next reload.
        if ".d" in self.events[-1].get("queue", ""):
            self.send("reload", set={})


class MappingRules(Routed):
    def features(self, profile: str) -> set[str]:
        return self.some("dominant")

    def vary_settings(self) -> None:
        rng, parent = self.rng, self.make_parent()
        static = list(self.leaves)
        self.put(
            parent,
            {V2 + "enabled": True, "queues": "g1,default", "g1.capacity": "2w", "default.capacity": "1w"},
        )
        self.put(parent, {f"g1.{V2}enabled": True, V2 + "max-queues": 6, V2 + "maximum-queue-depth": 1}, 0.3)
        templates = {
            V2 + "template.capacity": "3w",
            V2 + "template.maximum-capacity": 70,
            V2 + "leaf-template.user-limit-factor": 2,
            V2 + "leaf-template.ordering-policy": "fair",
            V2 + "parent-template.capacity": "4w",
            f"*.{V2}leaf-template.maximum-capacity": 50,
            f"*.{V2}template.maximum-am-resource-percent": 0.3,
        }
        self.put(parent, templates, 0.4)
        self.leaves.update({f"{parent}.d1": [], f"{parent}.d2.d3": []})
        self.settings[KEY + "queue-mappings-override.enable"] = rng.random() < 0.4
        if rng.random() < 0.75:
            rules = [self.json_rule(parent, static) for _ in range(rng.randint(2, 6))]
            self.settings[KEY + "mapping-rule-format"] = "json"
            self.settings[KEY + "mapping-rule-json"] = json.dumps({"rules": rules})
        else:
            sources = rng.sample(["u:%user", "u:u1", "u:u.5", "g:g1", "g:g2"], 3)
            self.settings[KEY + "queue-mappings"] = ",".join(
                f"{s}:{self.target(parent, static)}" for s in sources
            )
            self.settings["yarn.scheduler.queue-placement-rules.app-name"] = (
                f"%application:{parent}.%application"
            )

    def target(self, parent: str, static: list[str]) -> str:
        start = self.rng.choice([parent, parent.split(".")[-1]])
        ends = [
            "%user",
            "%primary_group.%user",
            "%secondary_group",
            "%secondary_group.%user",
            "d4",
            "d5.%user",
        ]
        leaf = self.rng.choice(static)
        return self.rng.choice([leaf, leaf.split(".")[-1], "%user", *(f"{start}.{end}" for end in ends)])

    def json_rule(self, parent: str, static: list[str]) -> Record:
        rng = self.rng
        kind, matches = rng.choice(
            [
                ("user", "*"),
                ("user", "*"),
                ("user", "u1"),
                ("user", "u.5"),
                ("group", "g2"),
                ("application", "%application"),
            ]
        )
        relative = [
            "user",
            "primaryGroup",
            "secondaryGroup",
            "primaryGroupUser",
            "secondaryGroupUser",
            "applicationName",
        ]
        policy = rng.choice([*relative, "specified", "defaultQueue", "custom", "setDefaultQueue", "reject"])
        rule: Record = {"type": kind, "matches": matches, "policy": policy}
        if policy == "reject":
            rule |= {"type": "user", "matches": "u4"}
        optional: Record = {
            "create": rng.random() < 0.5,
            "fallbackResult": rng.choice(["skip", "reject", "placeDefault"]),
        }
        rule |= {key: value for key, value in optional.items() if rng.random() < 0.4}
        if policy in relative and rng.random() < 0.9:
            rule["parentQueue"] = parent
        if policy in ("custom", "setDefaultQueue"):
            rule["customPlacement" if policy == "custom" else "value"] = self.target(parent, static)
        return rule

    def vary_submission(self, fields: Record) -> None:
        super().vary_submission(fields)
        if self.rng.random() < 0.6:
            del fields["queue"]


class ManagedParents(Routed):
    def features(self, profile: str) -> set[str]:
        return self.some("dominant", "changes")

    def configure(self) -> bool:
        self.mode = self.rng.choice(["percent", "percent", "absolute", "vector"])
        if self.mode == "absolute":
            # YARN counts what it has given out as fractions of the cluster, and keeps them when that resizes.
            self.on.discard("changes")
        return super().configure()

    def vary_settings(self) -> None:
        rng, parent = self.rng, self.make_parent()
        percent = rng.choice([20, 30, 50, 100])
        capacity: object = percent
        if self.mode == "absolute":
            memory, cores = (
                int(item.split("=")[1]) for item in self.settings[f"{KEY}{parent}.capacity"][1:-1].split(",")
            )
            capacity = f"[memory={memory * percent // 100},vcores={cores * percent // 100}]"
        self.put(parent, {"auto-create-child-queue.enabled": True, "leaf-queue-template.capacity": capacity})
        options = {
            "auto-create-child-queue.max-queues": 3,
            "leaf-queue-template.maximum-capacity": rng.randint(percent, 100),
            "leaf-queue-template.user-limit-factor": 3,
            "leaf-queue-template.ordering-policy": "fair",
            "leaf-queue-template.maximum-am-resource-percent": 0.5,
        }
        self.put(parent, options, 0.4)
        if self.mode == "percent" and "changes" not in self.on:
            self.put(parent, {"auto-create-child-queue.fail-on-exceeding-parent-capacity": True}, 0.4)
        self.settings[KEY + "queue-mappings"] = f"g:g4:{parent}.%primary_group,u:%user:{parent}.%user"

    def vary_submission(self, fields: Record) -> None:
        super().vary_submission(fields)
        if self.rng.random() < 0.6:
            del fields["queue"]
