#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "allot/reports.h"
#include "stress/host/history.h"
#include "stress/model/ask_count.h"
#include "stress/model/ceilings.h"

namespace allot::stress {

struct Reports {
  std::vector<NodeReport> nodes;
  std::vector<AppReport> apps;
  std::vector<QueueReport> queues;
};

// A second set of books, kept from a host's history alone and sharing no code with the scheduler.
// Each method throws a Violation if a promise does not hold. For one thread.
class Model {
 public:
  struct Ask {
    AskCount count;
    Resources size;
    int label = 0;
    bool picky = false;            // It will not take just any node.
    std::vector<Resources> sizes;  // All that it has had since the last rest.
  };

  struct App {
    Ceilings::Queue* queue = nullptr;
    std::int64_t priority = 0;
    std::map<AskKey, Ask> asks;
    bool finished = false;
    bool restarted = false;
    bool shuns_nodes = false;
    bool moving = false;  // Since the last rest.
  };

  explicit Model(const Plan& plan);

  void apply(const Entry& entry);
  // With nothing in flight, and every event applied.
  void come_to_rest(const Reports& reports);

  [[nodiscard]] const std::map<AppId, App>& apps() const { return apps_; }
  [[nodiscard]] std::uint64_t grants() const { return granted_.size(); }
  [[nodiscard]] std::size_t counted_types() const { return plan_.dominant ? kGpus + 1 : 1; }

 private:
  // A node as the calls so far leave it.
  struct NodeState {
    Resources total;
    int label = 0;
    bool draining = false;
    bool removed = false;
  };

  // A heartbeat that has not been answered. It must meet the node as it was at the time of the call.
  struct Beat {
    NodeState state;
    std::vector<ContainerId> ends;  // What the calls up to this one have ended.
  };

  struct Node {
    NodeState state;
    Resources used;
    std::deque<Beat> beats;
    std::vector<ContainerId> ends;  // For the next heartbeat.
    std::optional<Event> reservation;
    AppId unreserved;         // In the current heartbeat, whose grant may then be its reservation's.
    bool relabelled = false;  // Since the last rest.
    bool expired = false;
  };

  struct Container {
    NodeId node;
    AppId app;
    AskKey key;
    Resources size;
    EndReason stopping = EndReason::none;
    bool must_stop = false;
    bool must_end = false;
    bool handed_back = false;
    bool counted = false;  // In the ceilings.
  };

  // model_calls.cc
  void take(const Call& call);
  void change_node(const Call& call);
  void order_container(const Call& call, ContainerId id);
  void change_app(const Call& call);
  void submit(const Call& call);
  void end_attempt(AppId id, bool keep_containers);
  void finish_recovery();

  // model_events.cc
  void take(const Event& event);
  void grant(const Event& event);
  void request_stop(const Event& event);
  void end(const Event& event);
  void answer_heartbeat(const Event& event);
  void change_reservation(const Event& event);

  // model_reports.cc
  void check_containers() const;
  void check_nodes(const std::vector<NodeReport>& reports) const;
  void check_apps(const std::vector<AppReport>& reports) const;
  void check_queues(const std::vector<QueueReport>& reports) const;

  // model.cc
  Node& node(NodeId id);
  App& app(AppId id);
  Container& container(const Event& event);
  [[nodiscard]] ByLabel totals() const;
  void count(Container& container);
  void discount(Container& container);
  template <class Which>
  void discount_if(Which which) {
    for (auto& [id, held] : containers_) {
      if (which(held)) discount(held);
    }
  }

  const Plan& plan_;
  const Configuration* configuration_;
  bool recovering_;
  bool nodes_may_expire_ = false;  // Since the last rest.
  std::map<NodeId, Node> nodes_;
  std::map<AppId, App> apps_;
  std::map<ContainerId, Container> containers_;  // While recovering, those that may yet be adopted.
  std::set<ContainerId> granted_;
  Ceilings ceilings_;
};

}  // namespace allot::stress
