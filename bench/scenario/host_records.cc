#include "bench/scenario/host_records.h"

#include <algorithm>
#include <utility>

namespace allot::bench {
namespace {

void keep_unnamed(const std::vector<Place>& earlier, std::vector<Place>& places) {
  for (const Place& place : earlier) {
    if (std::ranges::find(places, place.name, &Place::name) == places.end()) places.push_back(place);
  }
}

void serve(std::vector<Place>& places, const std::string& name) {
  const auto place = std::ranges::find(places, name, &Place::name);
  if (place != places.end() && --place->count <= 0) places.erase(place);
}

}  // namespace

void HostApp::set_ask(AskSpec ask) {
  AskSpec& held = asks[ask.key];
  keep_unnamed(held.hosts, ask.hosts);
  keep_unnamed(held.racks, ask.racks);
  held = std::move(ask);
}

void HostApp::count_grant(const Event& grant, const NodeSpec& node) {
  ++grants;
  const auto found = asks.find(grant.ask());
  if (grant.master || found == asks.end()) return;
  AskSpec& ask = found->second;
  --ask.count;
  if (grant.locality == Locality::host) serve(ask.hosts, node.name);
  if (grant.locality != Locality::off_switch) serve(ask.racks, node.rack);
}

}  // namespace allot::bench
