#pragma once

#include <vector>

#include "actors/hub.h"

namespace allot {

// Gathers a turn's events into one batch for each stream. Only its worker may call it.
class EventWriter {
 public:
  explicit EventWriter(Hub& hub) : hub_(hub), batches_(hub.options().streams) {}

  // The reference holds until the next event.
  Event& emit(unsigned stream, const Event& event) { return batch(stream).events.emplace_back(event); }

  Event& emit(unsigned stream) { return batch(stream).events.emplace_back(); }

  void end_heartbeat(EventKind kind, NodeId node, std::uint64_t tag) {
    emit(stream_of(node), {.kind = kind, .node = node, .node_tag = tag});
    ++batch(stream_of(node)).heartbeats_ended;
  }

  void post() {
    for (const unsigned stream : written_) hub_.stream(stream).post(std::exchange(batches_[stream], nullptr));
    written_.clear();
  }

  Stream::Batch& batch(unsigned stream) {
    if (batches_[stream] == nullptr) [[unlikely]] {
      batches_[stream] = hub_.stream(stream).blank();
      written_.push_back(stream);
    }
    return *batches_[stream];
  }

 private:
  Hub& hub_;
  std::vector<Stream::Batch*> batches_;
  std::vector<unsigned> written_;
};

}  // namespace allot
