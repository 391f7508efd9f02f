#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "allot/config.h"
#include "allot/error.h"
#include "allot/events.h"
#include "allot/ids.h"
#include "allot/reports.h"
#include "allot/requests.h"
#include "allot/resources.h"

namespace allot {

class Core;

// Any thread may call any method at any time, except the destructor. A call is checked at once and takes
// effect shortly after it returns; calls about one node or one application take effect in the order in
// which they were made. Results arrive as events: see drain().
class Scheduler {
 public:
  static Result<Scheduler> create(const Config& config, const Options& options = {});
  Scheduler(Scheduler&& other) noexcept;
  Scheduler& operator=(Scheduler&& other) noexcept;
  ~Scheduler();

  // Configuration. Resource types and the calculator are fixed by create().
  Status reload(const Config& config);
  Status add_label(std::string_view label, bool exclusive = true);
  [[nodiscard]] const ResourceTypes& resource_types() const;
  // One line for each key of the configuration that is not acted on.
  [[nodiscard]] std::vector<std::string> warnings() const;

  // Nodes.
  Result<NodeId> add_node(const NodeSpec& spec);
  Status resize_node(NodeId node, const Resources& resources);
  Status relabel_node(NodeId node, std::string_view label);
  // A draining node keeps its containers and gets no more.
  Status drain_node(NodeId node, bool draining = true);
  Status remove_node(NodeId node);
  // Ends the completed containers, then offers each node. All are accepted, or none is.
  Status heartbeat(std::span<const Heartbeat> beats);
  Status heartbeat(const Heartbeat& beat) { return heartbeat({&beat, 1}); }

  // Applications.
  Result<AppId> submit(const AppSpec& spec);
  std::vector<Result<AppId>> submit(std::span<const AppSpec> specs);
  // Any ask or blacklist call, even one that changes nothing, shows that the master is alive.
  Status ask(const AskSpec& spec);
  std::vector<Status> ask(std::span<const AskSpec> specs);
  // Names are hosts or racks.
  Status blacklist(AppId app, std::span<const std::string> add, std::span<const std::string> remove = {});
  Status move(AppId app, std::string_view queue);
  Status set_priority(AppId app, int priority);
  // A new attempt: drops the asks, stops the master (and the other containers, unless they are kept)
  // and asks for a new master.
  Status restart_app(AppId app, bool keep_containers);
  // Drops its asks and stops its containers. The host calls this when an application's master ends, too.
  Status finish(AppId app);

  // Containers. These are never refused; one that is already gone is ignored.
  void complete(std::span<const ContainerRef> containers);
  void stop(std::span<const ContainerRef> containers);
  // For a grant that was never started: ends it and restores its ask.
  void hand_back(std::span<const ContainerRef> containers);

  // Recovery, with Options::recovering: add the nodes and report the rest, in any order.
  Status recover_app(AppId id, const AppSpec& spec);
  Status recover_containers(std::span<const RecoveredContainer> containers);
  Status finish_recovery();

  // Sets the clock, which starts at 0 and never goes back, and expires what is due.
  void advance(std::chrono::milliseconds now);

  // Appends the stream's events to `events` and returns their number. Waits up to `wait` for the first.
  // Events about one node, and so about one container, are in order.
  std::size_t drain(std::vector<Event>& events, unsigned stream = 0, std::chrono::microseconds wait = {});

  // Lends the calling thread for one turn of one worker, or of each. False if there was nothing to do.
  bool work(unsigned worker);
  bool work();
  // The worker that owns a node. A thread that heartbeats those nodes and runs that worker is fastest.
  [[nodiscard]] unsigned worker_of(NodeId node) const;
  // Returns once every call made so far has taken its full effect. Other threads' calls wait meanwhile.
  void settle();

  // Reports. Heartbeats go on meanwhile, so different workers' parts are read at different moments.
  std::vector<QueueReport> queues();
  std::vector<AppReport> apps();
  Result<AppReport> app(AppId id);
  std::vector<NodeReport> nodes();
  // Pauses the scheduler, recounts every book from the containers and names the first difference.
  Status audit();

 private:
  friend Core& core_of(Scheduler& scheduler);
  explicit Scheduler(std::unique_ptr<Core> core);

  std::unique_ptr<Core> core_;
};

}  // namespace allot
