#include "actors/admission/ask_checker.h"

#include <absl/hash/hash.h>

#include <algorithm>
#include <array>
#include <bit>

#include "engine/support/errors.h"

namespace allot {
namespace {

constexpr std::size_t kMaxSizes = std::size_t{1} << 20U;

Status check_count(std::int64_t count) {
  if (count < 0 || count > kMaxAskCount)
    return invalid("the count {} is not between 0 and {}", count, kMaxAskCount);
  return {};
}

Status add_places(const std::vector<Place>& places, bool relax, AskEdit& edit) {
  for (const Place& place : places) {
    if (const Status count = check_count(place.count); !count)
      return invalid("{}: {}", place.name, count.error().message);
    edit.places.push_back({place_id(place.name), place.count, relax});
  }
  return {};
}

AskEdit::Kind kind_of(AskChange change) {
  if (change == AskChange::add) return AskEdit::Kind::add;
  return change == AskChange::cancel ? AskEdit::Kind::cancel : AskEdit::Kind::set;
}

}  // namespace

std::size_t AskChecker::Hash::operator()(const Resources& size) const {
  return absl::HashOf(std::bit_cast<std::array<std::int64_t, kMaxResourceTypes>>(size));
}

Result<AskEdit> AskChecker::check(const Asker& asker, const AskSpec& spec) {
  AskEdit edit{
      .kind = kind_of(spec.change), .key = spec.key, .count = spec.count, .relax = spec.relax_locality};
  ALLOT_TRY(check_count(spec.count));
  ALLOT_TRY(add_places(spec.hosts, true, edit));
  ALLOT_TRY(add_places(spec.racks, spec.relax_locality || spec.hosts.empty(), edit));
  if (spec.change == AskChange::cancel) return edit;

  const Result<PartitionIndex> partition = partition_for(asker, spec.label);
  ALLOT_TRY(partition);
  const Result<const Resources*> size = container_size(asker, spec.size);
  ALLOT_TRY(size);
  edit.partition = *partition;
  edit.size = *size;
  return edit;
}

Result<const Resources*> AskChecker::container_size(const Asker& asker, const Resources& wanted) {
  const ResourceTypes& types = asker.policy.types;
  ALLOT_TRY(check_amount(types, wanted));
  const auto on_nodes = [&](const Resources& most) {
    return asker.recovering ? most : nodes_.largest_container(most);
  };
  const Resources largest = on_nodes(asker.leaf.max_allocation);
  for (std::size_t type = 0; type < types.size(); ++type) {
    if (wanted[type] <= largest[type]) continue;
    if (wanted[type] <= asker.leaf.max_allocation[type]) {
      return invalid("{} {} is more than the largest node has, which is {}", wanted[type], types[type].name,
                     largest[type]);
    }
    return invalid("{} {} is more than the maximum allocation of queue {}, which is {}", wanted[type],
                   types[type].name, asker.leaf.path, asker.leaf.max_allocation[type]);
  }
  const Resources size = asker.policy.calculator.normalize(wanted, on_nodes(asker.policy.max_allocation));
  if (!asker.policy.calculator.any_positive(size))
    return invalid("no node has anything to give: a container would be empty");
  return intern(size);
}

Result<const Resources*> AskChecker::intern(const Resources& size) {
  if (sizes_.size() >= kMaxSizes && !sizes_.contains(size))
    return invalid("past the limit of {} distinct container sizes", kMaxSizes);
  return &*sizes_.insert(size).first;
}

Result<PartitionIndex> AskChecker::partition_for(const Asker& asker,
                                                 const std::optional<std::string>& wanted) const {
  const auto enforced = [&](const std::optional<std::string>& label) {
    return label &&
           std::ranges::find(asker.policy.enforced_labels, *label) != asker.policy.enforced_labels.end();
  };
  // Only applications submitted to an enforced partition get into it, and they get nowhere else.
  const std::optional<std::string>& chosen =
      wanted && !enforced(wanted) && !enforced(asker.label) ? wanted : asker.label;
  const std::string& label = chosen ? *chosen : asker.leaf.default_label;
  if (!label.empty() && !asker.leaf.can_access(label)) {
    return fail(ErrorCode::denied, "queue {} cannot access label {}", asker.leaf.path, label);
  }
  return nodes_.partition_of(label);
}

}  // namespace allot
