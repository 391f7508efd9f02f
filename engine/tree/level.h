#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "engine/config/shares.h"
#include "engine/ledger/lease.h"
#include "engine/support/min_tree.h"
#include "engine/tree/queue_key.h"

namespace allot {

class Leaf;

// A node is offered to asks for its own partition, then, if its label is not exclusive, to unlabelled ones.
enum class Pass : std::uint8_t { own, borrow };
inline constexpr std::array kPasses{Pass::own, Pass::borrow};

constexpr std::uint8_t bit_of(Pass pass) { return pass == Pass::own ? 1 : 2; }

// One queue in one partition, as one worker sees it.
struct alignas(64) Level {
  // The children whose visit could have an effect, by key. `far` holds those that other workers own.
  struct OpenChildren {
    MinTree<QueueKey> near;
    MinTree<QueueKey> far;
    int count = 0;

    MinTree<QueueKey>& side_of(const Level& child) { return child.foreign ? far : near; }
  };

  Level* parent = nullptr;
  Leaf* leaf = nullptr;          // If it is one of this worker's leaves.
  std::unique_ptr<Lease> lease;  // If it is shared.
  QueueKey key = 0;
  QueueKeyParts key_parts;
  std::uint8_t open = 0;     // By bit_of(pass).
  std::uint8_t allowed = 0;  // The passes in which it can be open.
  bool foreign = false;      // The top of another worker's subtree: a copy of what that worker posts.
  bool posts = false;        // The top of one of this worker's subtrees.
  bool unposted = false;
  PartitionIndex partition = kDefaultPartition;
  double ratio_base = 0;       // The magnitude that usage is divided by.
  Resources used;              // With what is reserved.
  std::vector<Level*> ranked;  // The children, by their rank in a tie.
  QueueIndex queue = kRoot;
  unsigned home = 0;
  Resources maximum;
  std::array<OpenChildren, 2> open_children;
  Resources reserved;

  OpenChildren& children(Pass pass) { return open_children[static_cast<std::size_t>(pass)]; }
  [[nodiscard]] bool is_open(Pass pass) const { return (open & bit_of(pass)) != 0; }
  [[nodiscard]] QueueKey key_in(Pass pass) const { return is_open(pass) ? key : MinTree<QueueKey>::kNone; }
};

}  // namespace allot
