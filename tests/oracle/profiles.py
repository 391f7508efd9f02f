"""Every profile of random scenario, by name."""

import generate
import routing_profiles as routing
import tree_profiles as tree

PROFILES: dict[str, type[generate.Scenario]] = {
    **dict.fromkeys(generate.PROFILES, generate.Scenario),
    "acls": routing.AccessLists,
    "mappings": routing.MappingRules,
    "managed": routing.ManagedParents,
    "maxima": tree.AbsoluteMaxima,
    "states": tree.QueueStates,
    "size-weight": tree.SizeBasedWeight,
    "orders": tree.OtherOrders,
    "units": tree.Units,
    "verdicts": tree.Verdicts,
}
