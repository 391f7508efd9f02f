#include "engine/tree/queue_tree.h"

#include "tests/engine/config/fixtures.h"

namespace allot {
namespace {

// Two workers' views of 16 GB, in which root.b, with a maximum of 12 GB, is divided between them.
class TwoViews : public testing::Test {
 protected:
  TwoViews() { adopt(); }

  void adopt() {
    state.layout = make_layout(*state.policy, 1, 2, state.layout.get());
    const auto snapshot = std::make_shared<Snapshot>(state);
    for (QueueTree& tree : trees) tree.adopt(snapshot);
  }
  QueueTree& owner(std::string_view leaf) {
    return trees.at(state.layout->queues[state.policy->index_of(leaf)].home);
  }
  Level& level(const QueueTree& tree, std::string_view name) const {
    return tree.level(state.policy->index_of(name), kDefaultPartition);
  }
  bool grant(std::string_view leaf, std::int64_t memory) {
    QueueTree& tree = owner(leaf);
    if (!tree.secure(level(tree, leaf), Amount<2>{memory, 1}, Pass::own)) return false;
    tree.charge(level(tree, leaf), Amount<2>{memory, 1});
    return true;
  }

  ClusterState state{
      .policy = config_test::load(config_test::two_levels({{"root.b.maximum-capacity", "75"}})),
      .partitions = config_test::cluster({16384, 16})};
  std::array<QueueTree, 2> trees{QueueTree(0), QueueTree(1)};
};

TEST_F(TwoViews, ASharedMaximumBindsBeforeEitherHasHeardOfTheOther) {
  ASSERT_NE(&owner("b1"), &owner("b2"));
  EXPECT_TRUE(grant("b1", 8192));
  EXPECT_FALSE(grant("b2", 5120));
  EXPECT_TRUE(grant("b2", 4096));
  EXPECT_TRUE(grant("a", 4096));
}

TEST_F(TwoViews, UsageAndDemandReachTheOtherOncePublishedAndRead) {
  QueueTree& other = owner("b2");
  ASSERT_TRUE(grant("b1", 2048));
  owner("b1").set_open(level(owner("b1"), "b1"), Pass::own, true);
  other.read_board();
  EXPECT_FALSE(other.root(0).is_open(Pass::own));
  owner("b1").publish();
  other.read_board();
  EXPECT_TRUE(other.root(0).is_open(Pass::own));
  EXPECT_EQ(other.root(0).used, Resources(2048, 1));
  EXPECT_EQ(other.inherited_limit(level(other, "b2"))[kMemory], 10240);
}

TEST_F(TwoViews, UsageOutlivesASnapshotEvenIfItWasNeverPublished) {
  ASSERT_TRUE(grant("b1", 2048));
  ASSERT_TRUE(grant("b2", 4096));
  state.partitions[0].total = {8192, 8};
  adopt();
  for (QueueTree& tree : trees) tree.publish();
  for (QueueTree& tree : trees) {
    tree.read_board();
    EXPECT_EQ(level(tree, "b").used, Resources(6144, 2));
  }
  EXPECT_FALSE(grant("b1", 1024));
}

}  // namespace
}  // namespace allot
