#include "engine/app/ask.h"

#include <algorithm>

namespace allot {
namespace {

std::int64_t edited(std::int64_t count, std::int64_t by, AskEdit::Kind kind) {
  if (kind == AskEdit::Kind::set) return by;
  return std::clamp<std::int64_t>(kind == AskEdit::Kind::cancel ? count - by : count + by, 0, kMaxAskCount);
}

}  // namespace

void Ask::apply(const AskEdit& edit) {
  const bool describes = edit.kind == AskEdit::Kind::add || edit.kind == AskEdit::Kind::set;
  if (describes || (size == nullptr && edit.size != nullptr)) {
    size = edit.size;
    partition = edit.partition;
    relax = edit.relax;
  }
  count = edited(count, edit.count, edit.kind);
  if (places.empty()) named = {};
  for (const AskEdit::Place& wanted : edit.places) {
    named.add(wanted.id);
    const auto [entry, is_new] = places.try_emplace(wanted.id);
    Place& place = entry->second;
    place.count = static_cast<std::int32_t>(edited(place.count, wanted.count, edit.kind));
    if (describes || is_new) place.relax = wanted.relax;
    has_strict_rack = has_strict_rack || !place.relax;
    // A place that is set to 0 still lengthens the off-switch delay, as in YARN.
    if (place.count == 0 && edit.kind != AskEdit::Kind::set) places.erase(wanted.id);
  }
  if (count == 0) places.clear();
}

void Ask::serve(const NodeFacts& node, Locality locality) {
  const auto take = [&](PlaceId id) {
    const auto found = places.find(id);
    if (found != places.end() && --found->second.count == 0) places.erase(found);
  };
  if (locality == Locality::host) take(node.host);
  if (locality != Locality::off_switch) take(node.rack);
  --count;
}

}  // namespace allot
