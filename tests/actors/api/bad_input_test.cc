#include "tests/actors/api/host.h"

namespace allot::api_test {
namespace {

// Whatever a test tries is refused, so the books must be as they were.
class BadInput : public Host {
 protected:
  void SetUp() override {
    start({{"root.a.accessible-node-labels", " "}, {"root.a.maximum-applications", "1"}});
    must(scheduler().add_label("x"));
    node = add_node("n", 6);
    app = submit("a");
    labelled = submit("b");
    run(app, node, 1);
    must(scheduler().ask({.app = labelled, .size = gb(1), .label = "x"}));
    events();
    before_ = books();
  }

  void TearDown() override {
    EXPECT_EQ(books(), before_);
    EXPECT_EQ(events().story(), "");
    Host::TearDown();
  }

  NodeId node;
  AppId app, labelled;

 private:
  std::string before_;
};
ALLOT_WITH_WORKERS(BadInput);

TEST_P(BadInput, AboutNewNodesAndLabelsIsRefusedWithItsCause) {
  Resources undeclared;
  undeclared[5] = 1;
  EXPECT_TRUE(refused(scheduler().add_node({"", gb(1)}), ErrorCode::invalid, "needs a name"));
  EXPECT_TRUE(refused(scheduler().add_node({"n", gb(1)}), ErrorCode::duplicate, "node n exists"));
  EXPECT_TRUE(refused(scheduler().add_node({"m", {1, -2}}), ErrorCode::invalid, "vcores is negative"));
  EXPECT_TRUE(refused(scheduler().add_node({"m", {INT64_MAX, 1}}), ErrorCode::invalid, "above the limit"));
  EXPECT_TRUE(refused(scheduler().add_node({"m", {kMaxAmount, 1}}), ErrorCode::invalid, "cluster's total"));
  EXPECT_TRUE(refused(scheduler().add_node({"m", undeclared}), ErrorCode::invalid, "not declared"));
  EXPECT_TRUE(refused(scheduler().add_node({.name = "m", .label = "y"}), ErrorCode::not_found, "no label y"));
  EXPECT_TRUE(refused(scheduler().add_node({.name = "m", .stream = 1}), ErrorCode::invalid, "no stream 1"));
  EXPECT_TRUE(refused(scheduler().add_label(""), ErrorCode::invalid, "needs a name"));
  EXPECT_TRUE(refused(scheduler().add_label("x", false), ErrorCode::duplicate, "exclusivity"));
}

TEST_P(BadInput, AboutAKnownOrUnknownNodeIsRefusedWithItsCause) {
  const NodeId stranger{node.value + 1};
  EXPECT_TRUE(refused(scheduler().resize_node(node, gb(-1)), ErrorCode::invalid, "negative"));
  EXPECT_TRUE(refused(scheduler().relabel_node(node, "y"), ErrorCode::not_found, "no label y"));
  EXPECT_TRUE(refused(scheduler().resize_node(stranger, gb(1)), ErrorCode::not_found, "no node"));
  EXPECT_TRUE(refused(scheduler().drain_node(stranger), ErrorCode::not_found, "no node"));
  EXPECT_TRUE(refused(scheduler().remove_node({}), ErrorCode::not_found, "no node"));
}

TEST_P(BadInput, InOneHeartbeatRefusesTheWholeBatch) {
  const NodeId other_epoch{node.value + (std::uint64_t{1} << NodeId::kEpochShift)};
  for (const NodeId bad : {NodeId{}, other_epoch}) {
    EXPECT_TRUE(refused(scheduler().heartbeat(std::vector<Heartbeat>{{node}, {bad}}), ErrorCode::not_found,
                        "not from this scheduler"));
  }
}

TEST_P(BadInput, InASubmitIsRefusedWithItsCause) {
  const auto in_b = [&](AppSpec spec) {
    spec.user = "ann";
    spec.queue = "b";
    return scheduler().submit(spec);
  };
  EXPECT_TRUE(refused(scheduler().submit({"", "b"}), ErrorCode::invalid, "needs a user"));
  EXPECT_TRUE(refused(scheduler().submit({"ann", "nowhere"}), ErrorCode::not_found, "nowhere"));
  EXPECT_TRUE(refused(scheduler().submit({"ann", "a"}), ErrorCode::limit, "root.a is at its limit of 1"));
  EXPECT_TRUE(refused(in_b({.master = gb(9)}), ErrorCode::invalid, "maximum allocation"));
  EXPECT_TRUE(refused(in_b({.label = "y", .master = gb(1)}), ErrorCode::not_found, "no label y"));
  EXPECT_TRUE(refused(in_b({.stream = 4}), ErrorCode::invalid, "no stream 4"));
}

TEST_P(BadInput, InAnAskIsRefusedWithItsCause) {
  EXPECT_TRUE(refused(scheduler().ask({app, gb(1), -1}), ErrorCode::invalid, "count -1"));
  EXPECT_TRUE(refused(scheduler().ask({app, gb(1), INT64_MAX}), ErrorCode::invalid, "count"));
  EXPECT_TRUE(refused(scheduler().ask({app, gb(-1)}), ErrorCode::invalid, "memory-mb is negative"));
  EXPECT_TRUE(refused(scheduler().ask({app, gb(7)}), ErrorCode::invalid, "largest node"));
  EXPECT_TRUE(
      refused(scheduler().ask({app, gb(9)}), ErrorCode::invalid, "maximum allocation of queue root.a"));
  EXPECT_TRUE(
      refused(scheduler().ask({.app = app, .size = gb(1), .label = "x"}), ErrorCode::denied, "label x"));
  EXPECT_TRUE(
      refused(scheduler().ask({.app = app, .size = gb(1), .racks = {{"/r", -1}}}), ErrorCode::invalid, "/r"));
}

TEST_P(BadInput, InAMoveIsRefusedWithItsCause) {
  EXPECT_TRUE(refused(scheduler().move(app, "nowhere"), ErrorCode::not_found, "nowhere"));
  EXPECT_TRUE(refused(scheduler().move(app, "root"), ErrorCode::invalid, "not a leaf"));
  EXPECT_TRUE(refused(scheduler().move(labelled, "a"), ErrorCode::limit, "root.a is at its limit"));
}

TEST_P(BadInput, AboutAnUnknownApplicationIsRefusedByEveryCall) {
  const AppId stranger{99};
  for (const Status& answer : {scheduler().ask({stranger, gb(1)}), scheduler().blacklist(stranger, {}),
                               scheduler().move(stranger, "b"), scheduler().set_priority(stranger, 1),
                               scheduler().restart_app(stranger, true), scheduler().finish(stranger),
                               scheduler().app(stranger).status()}) {
    EXPECT_TRUE(refused(answer, ErrorCode::not_found, "0x63"));
  }
}

TEST(Create, RefusesBadOptionsAndConfigurationsWithTheirCause) {
  const auto create = [](const Options& options) { return Scheduler::create(config_with(), options); };
  EXPECT_TRUE(refused(create({.workers = 65}), ErrorCode::invalid, "65 workers"));
  EXPECT_TRUE(refused(create({.streams = 0}), ErrorCode::invalid, "streams"));
  EXPECT_TRUE(refused(create({.streams = 257}), ErrorCode::invalid, "streams"));
  EXPECT_TRUE(refused(create({.backlog = 0}), ErrorCode::invalid, "backlog"));
  EXPECT_TRUE(refused(create({.recovering = true}), ErrorCode::invalid, "epoch"));
  EXPECT_TRUE(refused(Scheduler::create(config_with({{"root.a.capacity", "lots"}})), ErrorCode::invalid,
                      "root.a.capacity"));
}

}  // namespace
}  // namespace allot::api_test
