#pragma once

#include <utility>

#include "stress/host/cluster.h"
#include "stress/host/history.h"

namespace allot::stress {

// One thread of a host. It carries out actions and writes down what happened, but checks nothing.
class Host {
 public:
  explicit Host(Cluster& cluster) : cluster_(cluster), plan_(cluster.plan), scheduler_(cluster.scheduler) {}

  void perform(Action action);
  void drain(unsigned stream);
  void finish(AppId app);
  // One heartbeat that completes all that the node runs. False if it was refused.
  bool empty_node(NodeSlot& slot);

  History take_history() { return std::exchange(history_, {}); }

 private:
  void note(Entry entry);
  // Notes `call` if `make()` returns success.
  template <class Make>
  bool attempt(Call call, Make make) {
    const std::uint64_t stamp = cluster_.stamp();
    const bool accepted = static_cast<bool>(make());
    if (accepted) note({stamp, std::move(call)});
    return accepted;
  }
  void change_settings(Verb verb);
  void read_report();
  int draw_label();
  Resources draw_container_size();

  // host_heartbeats.cc
  struct Beat;
  void heartbeat();
  Beat draw_beat(const NodeSlot& slot);
  bool send(std::span<NodeSlot> slots, const std::vector<Beat>& beats);

  // host_nodes.cc
  NodeId draw_id(const NodeSlot& slot);
  Resources draw_node_size();
  void add_node();
  void change_node(Verb verb);
  void order_container(Verb verb);
  void recover_container();

  // host_apps.cc
  void submit(Verb verb);
  void ask();
  void change_app(Verb verb);

  Cluster& cluster_;
  const Plan& plan_;
  Scheduler& scheduler_;
  Random random_{0};
  History history_;
  std::vector<Event> events_;
};

// The applications from before a restart have the ids from 1 up. Every other one has a master.
constexpr bool recovered_with_master(AppId app) { return app.value % 2 == 0; }

}  // namespace allot::stress
