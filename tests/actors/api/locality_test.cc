#include "tests/actors/api/host.h"

namespace allot::api_test {
namespace {

class Places : public Host {
 protected:
  void SetUp() override {
    start({{"node-locality-delay", "1"}, {"rack-locality-additional-delay", "1"}});
    wanted = must(scheduler().add_node({"wanted", gb(8), "/near"}));
    neighbour = must(scheduler().add_node({"neighbour", gb(8), "/near"}));
    distant = must(scheduler().add_node({"distant", gb(8), "/far"}));
    app = submit("a");
  }

  void ask_for_host(bool relax) {
    must(scheduler().ask({.app = app,
                          .size = gb(1),
                          .hosts = {{"wanted", 1}},
                          .racks = {{"/near", 1}},
                          .relax_locality = relax}));
  }

  std::size_t grants_in_ten_beats(NodeId node) {
    std::size_t grants = 0;
    for (int round = 0; round < 10; ++round) grants += beat(node).grants().size();
    return grants;
  }

  NodeId wanted, neighbour, distant;
  AppId app;
};
ALLOT_WITH_WORKERS(Places);

TEST_P(Places, TheNamedHostIsTakenAtOnce) {
  ask_for_host(true);
  EXPECT_EQ(beat(wanted).only(EventKind::granted).locality, Locality::host);
}

TEST_P(Places, TheRackIsTakenAfterTheFirstDelay) {
  ask_for_host(true);
  EXPECT_EQ(beat(neighbour).story(), "offered");
  EXPECT_EQ(beat(neighbour).only(EventKind::granted).locality, Locality::rack);
}

TEST_P(Places, AnyNodeIsTakenAfterBothDelays) {
  ask_for_host(true);
  EXPECT_EQ(beat(distant).story(), "offered");
  EXPECT_EQ(beat(distant).story(), "offered");
  EXPECT_EQ(beat(distant).only(EventKind::granted).locality, Locality::off_switch);
}

TEST_P(Places, AStrictAskTakesOnlyItsHost) {
  ask_for_host(false);
  EXPECT_EQ(grants_in_ten_beats(neighbour) + grants_in_ten_beats(distant), 0U);
  EXPECT_EQ(grants_in_ten_beats(wanted), 1U);
}

TEST_P(Places, AStrictAskStaysStrictWhenItsGrantIsHandedBack) {
  ask_for_host(false);
  scheduler().hand_back(beat(wanted).grants());
  EXPECT_EQ(grants_in_ten_beats(neighbour) + grants_in_ten_beats(distant), 0U);
  EXPECT_EQ(grants_in_ten_beats(wanted), 1U);
}

TEST_P(Places, AHostCountsOnlyWhileItsRackIsAskedForToo) {
  must(scheduler().ask({.app = app, .size = gb(1), .hosts = {{"wanted", 1}}, .relax_locality = false}));
  EXPECT_EQ(grants_in_ten_beats(wanted), 0U);
  must(scheduler().ask(
      {.app = app, .size = gb(1), .count = 0, .racks = {{"/near", 1}}, .relax_locality = false}));
  EXPECT_EQ(beat(wanted).only(EventKind::granted).locality, Locality::host);
}

TEST_P(Places, BlacklistedHostsAndRacksArePassedOverUntilTheyAreTakenOff) {
  const std::vector<std::string> names{"distant", "/near"};
  must(scheduler().blacklist(app, names));
  ask(app, 1);
  EXPECT_EQ(grants_in_ten_beats(neighbour) + grants_in_ten_beats(distant), 0U);
  must(scheduler().blacklist(app, {}, names));
  EXPECT_EQ(grants_in_ten_beats(distant), 1U);
}

}  // namespace
}  // namespace allot::api_test
