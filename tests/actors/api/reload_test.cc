#include "tests/actors/api/host.h"

namespace allot::api_test {
namespace {

using Reload = Host;
ALLOT_WITH_WORKERS(Reload);

const Keys kOnlyB{{"root.queues", "b"}, {"root.b.capacity", "100"}, {"root.a.state", "STOPPED"}};

TEST_P(Reload, AddsAQueueAndKeepsWhatRuns) {
  start();
  const NodeId node = add_node("n", 8);
  run(submit("b"), node, 3);
  must(scheduler().reload(
      config_with({{"root.queues", "a,b,c"}, {"root.b.capacity", "25"}, {"root.c.capacity", "50"}})));
  run(submit("c"), node, 2);
  EXPECT_EQ(queue("root.b").partitions[0].used_ratio, 1.5F);
  EXPECT_EQ(queue("root").allocated, gb(5));
}

TEST_P(Reload, RaisingAMaximumLetsAFullQueueGoOn) {
  start({{"root.a.maximum-capacity", "25"}});
  const NodeId node = add_node("n", 8);
  ask(submit("a"), 9);
  events();
  must(scheduler().heartbeat(std::vector(300, Heartbeat{node})));
  EXPECT_EQ(events().grants().size(), 2U);
  must(scheduler().reload(config_with({{"root.a.maximum-capacity", "50"}})));
  EXPECT_EQ(beat(node).story(), "granted*2 offered");
}

TEST_P(Reload, AStoppedQueueServesItsApplicationsAndTakesNoMore) {
  start();
  const NodeId node = add_node("n", 8);
  ask(submit("a"), 1);
  must(scheduler().reload(config_with({{"root.a.state", "STOPPED"}})));
  EXPECT_TRUE(queue("root.a").stopped);
  EXPECT_TRUE(refused(scheduler().submit({"ann", "a"}), ErrorCode::not_ready, "root.a is stopped"));
  EXPECT_TRUE(refused(scheduler().move(submit("b"), "a"), ErrorCode::not_ready, "root.a is stopped"));
  EXPECT_EQ(beat(node).story(), "granted offered");
}

TEST_P(Reload, RemovesAQueueOnlyOnceItsLastContainerHasEnded) {
  start();
  const AppId app = submit("a");
  const Refs held = run(app, add_node("n", 8), 1);
  EXPECT_TRUE(refused(scheduler().reload(config_with(kOnlyB)), ErrorCode::not_ready, "root.a"));
  must(scheduler().finish(app));
  EXPECT_TRUE(refused(scheduler().reload(config_with(kOnlyB)), ErrorCode::not_ready, "root.a"));
  scheduler().complete(held);
  must(scheduler().reload(config_with(kOnlyB)));
  EXPECT_EQ(queue_paths(), "root root.b");
}

TEST_P(Reload, AQueueThatComesBackStartsEmpty) {
  start();
  const NodeId node = add_node("n", 8);
  const AppId app = submit("a");
  run(app, node, 3);
  must(scheduler().move(app, "b"));
  must(scheduler().reload(config_with(kOnlyB)));
  must(scheduler().reload(config_with()));
  run(submit("a"), node, 1);
  EXPECT_EQ(queue("root.a").allocated, gb(1));
  EXPECT_EQ(queue("root").allocated, gb(4));
}

TEST_P(Reload, TurnsAParentIntoALeafAndBack) {
  const Keys divided{{"root.b.queues", "x,y"}, {"root.b.x.capacity", "50"}, {"root.b.y.capacity", "50"}};
  start(divided);
  const NodeId node = add_node("n", 8);
  const auto run_and_finish = [&](const char* leaf) {
    const AppId app = submit(leaf);
    const Refs held = run(app, node, 8);
    EXPECT_EQ(queue("root.b").allocated, gb(8));
    must(scheduler().finish(app));
    scheduler().complete(held);
  };
  run_and_finish("x");
  must(scheduler().reload(config_with({{"root.b.x.state", "STOPPED"}, {"root.b.y.state", "STOPPED"}})));
  run_and_finish("b");
  must(scheduler().reload(config_with({{"root.b.state", "STOPPED"}})));
  Keys running = divided;
  running.emplace_back("root.b.state", "RUNNING");
  must(scheduler().reload(config_with(running)));
  run_and_finish("y");
}

TEST_P(Reload, ARefusedOneChangesNothing) {
  start();
  run(submit("a"), add_node("n", 8), 3);
  const std::string before = books();
  const auto reload = [&](const Keys& keys) { return scheduler().reload(config_with(keys)); };
  EXPECT_TRUE(refused(reload({{"root.a.capacity", "60"}}), ErrorCode::invalid, "root"));
  EXPECT_TRUE(refused(reload({{"root.queues", "a"}, {"root.a.capacity", "100"}}), ErrorCode::invalid,
                      "root.b cannot be removed"));
  EXPECT_TRUE(refused(reload({{"yarn.resource-types", "gpu"}}), ErrorCode::invalid, "resource-types"));
  EXPECT_TRUE(refused(reload(kOnlyB), ErrorCode::not_ready, "root.a"));
  EXPECT_EQ(books(), before);
}

TEST_P(Reload, AManagedParentsBusyLeavesKeepTheirGuarantee) {
  start(kManagedB);
  add_node("n", 8);
  submit("", "ann");
  must(scheduler().reload(config_with(kManagedB)));
  EXPECT_EQ(queue("root.b.ann").partitions[0].guaranteed[kMemory], 3 * kGb);
}

TEST_P(Reload, KeepsTheCalculatorAndSaysSo) {
  start();
  const NodeId node = must(scheduler().add_node({"n", {8 * kGb, 1}}));
  must(scheduler().reload(config_with({kDominant})));
  EXPECT_NE(scheduler().warnings().at(0).find("only at a restart"), std::string::npos);
  ask(submit("a"), 3);
  EXPECT_EQ(beat(node).story(), "granted*3 offered");
}

TEST_P(Reload, ReplacesTheWarnings) {
  start();
  EXPECT_TRUE(scheduler().warnings().empty());
  must(scheduler().reload(config_with({{"root.a.capasity", "1"}})));
  EXPECT_NE(scheduler().warnings().at(0).find("root.a.capasity"), std::string::npos);
}

}  // namespace
}  // namespace allot::api_test
