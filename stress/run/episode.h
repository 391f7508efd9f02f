#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "allot/scheduler.h"
#include "stress/host/host.h"
#include "stress/model/model.h"

namespace allot::stress {

struct Totals {
  std::uint64_t seeds = 0;
  std::uint64_t calls = 0;
  std::uint64_t events = 0;
  std::uint64_t grants = 0;
  std::uint64_t rests = 0;
  std::uint64_t digest = 0;  // Of all events, in order.

  void add(const Totals& other);
  void mix_in(std::uint64_t value) { digest = (std::rotl(digest, 5) ^ value) * 0x100000001b3; }
  friend bool operator==(const Totals&, const Totals&) = default;
};

// One scheduler's life under one plan.
class Episode {
 public:
  // With one host, everything happens on the calling thread. With `trace`, the history is printed.
  Episode(const Plan& plan, unsigned hosts, bool trace = false);

  // Throws a Violation.
  Totals run();

  Scheduler& scheduler() { return scheduler_; }

 private:
  void perform(const Phase& phase);
  void come_to_rest();
  void check_history();

  // liveness.cc
  void serve_all_that_fits();
  [[nodiscard]] bool can_be_served(const Model::App& app) const;
  [[nodiscard]] bool fits_somewhere(const Model::Ask& ask, const Ceilings::Queue& leaf) const;
  void empty_every_node();

  const Plan& plan_;
  Scheduler scheduler_;
  Cluster cluster_;
  std::vector<Host> hosts_;
  Model model_;
  Reports reports_;  // From the last rest.
  Totals totals_;
};

}  // namespace allot::stress
