// Reading a node's books.

#include "actors/node/node_actor.h"
#include "engine/support/errors.h"

namespace allot {

NodeReport NodeActor::report(const Snapshot& snapshot) const {
  NodeReport report{id_,
                    tag_,
                    facts_->name,
                    facts_->rack_name,
                    snapshot.partitions[facts_->partition].label,
                    facts_->total,
                    facts_->total - free_,
                    at_least_zero(free_),
                    static_cast<std::int64_t>(containers_.size()),
                    facts_->draining};
  if (reservation_.app) {
    report.reserved_for = reservation_.app->facts.id;
    report.reserved = *reservation_.size;
  }
  return report;
}

Status NodeActor::audit(NodeTally& tally) {
  if (!id_) return {};
  if (lent_ || !deferred_.empty()) return invalid("node {}: its offer never came back", facts_->name);
  Resources left = facts_->total;
  bool matched = true;
  containers_.for_each([&](const Container& container) {
    const Grant& grant = container.grant;
    left -= *grant.size;
    ++tally.containers;
    const Holding* holding =
        grant.app->holdings.contains(grant.slot) ? &grant.app->holdings[grant.slot] : nullptr;
    matched = matched && holding != nullptr && holding->serial == grant.serial && holding->node == id_ &&
              holding->size == grant.size && holding->partition == facts_->partition;
  });
  if (!matched) return invalid("node {}: a container differs from its application's record", facts_->name);
  if (left != free_) return invalid("node {}: its free room differs from its containers", facts_->name);
  if (!reservation_.app) return {};
  ++tally.reservations;
  if (reservation_.app->has_reservation(reservation_.slot, id_, reservation_.id)) return {};
  return invalid("node {}: its application does not know of its reservation", facts_->name);
}

}  // namespace allot
