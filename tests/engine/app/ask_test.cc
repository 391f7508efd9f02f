#include "engine/app/ask.h"

#include <gtest/gtest.h>

namespace allot {
namespace {

class AskEdits : public testing::Test {
 protected:
  using Kind = AskEdit::Kind;
  static constexpr PlaceId kHost = 1;
  static constexpr PlaceId kRack = 2;

  void edit(Kind kind, std::int64_t count, std::vector<AskEdit::Place> places = {}) {
    ask.apply({.kind = kind, .size = &size, .count = count, .places = std::move(places)});
  }

  Resources size{1024, 1};
  Ask ask;
};

TEST_F(AskEdits, AddAndCancelAreRelativeAndSetIsAbsolute) {
  edit(Kind::add, 3);
  edit(Kind::add, 4);
  edit(Kind::cancel, 2);
  EXPECT_EQ(ask.count, 5);
  edit(Kind::set, 2);
  EXPECT_EQ(ask.count, 2);
}

TEST_F(AskEdits, TheCountStaysBetweenZeroAndItsLimit) {
  edit(Kind::cancel, 5);
  EXPECT_EQ(ask.count, 0);
  edit(Kind::add, kMaxAskCount, {{kRack, kMaxAskCount}});
  edit(Kind::add, kMaxAskCount, {{kRack, kMaxAskCount}});
  EXPECT_EQ(ask.count, kMaxAskCount);
  EXPECT_EQ(ask.places.at(kRack).count, kMaxAskCount);
}

TEST_F(AskEdits, ARestoreLeavesWhatTheAskHasBecome) {
  const Resources larger{4096, 1};
  ask.apply({.size = &larger, .count = 1, .partition = 3, .relax = false, .places = {{kRack, 1, false}}});
  edit(Kind::restore, 1, {{kRack, 1, true}});
  EXPECT_EQ(ask.count, 2);
  EXPECT_EQ(ask.size, &larger);
  EXPECT_EQ(ask.partition, 3U);
  EXPECT_FALSE(ask.relax);
  EXPECT_FALSE(ask.places.at(kRack).relax);
}

TEST_F(AskEdits, ARestoreDescribesAnAskThatHasBeenForgotten) {
  edit(Kind::restore, 1, {{kRack, 1, false}});
  EXPECT_EQ(ask.size, &size);
  EXPECT_FALSE(ask.places.at(kRack).relax);
}

TEST_F(AskEdits, APlaceThatIsSetToZeroIsKeptAndOneThatIsCancelledIsNot) {
  edit(Kind::set, 2, {{kHost, 0}, {kRack, 1}});
  edit(Kind::cancel, 1, {{kRack, 1}});
  EXPECT_EQ(ask.places.size(), 1U);
  EXPECT_EQ(ask.wanted_at(kHost), nullptr);
  edit(Kind::cancel, 1);
  EXPECT_TRUE(ask.places.empty());
}

TEST_F(AskEdits, AGrantCountsAtItsLocalityAndAtEachWiderOne) {
  NodeFacts node;
  node.host = kHost;
  node.rack = kRack;
  edit(Kind::add, 9, {{kHost, 5}, {kRack, 5}});
  for (const Locality locality : {Locality::host, Locality::rack, Locality::off_switch})
    ask.serve(node, locality);
  EXPECT_EQ(ask.places.at(kHost).count, 4);
  EXPECT_EQ(ask.places.at(kRack).count, 3);
  EXPECT_EQ(ask.count, 6);
}

}  // namespace
}  // namespace allot
