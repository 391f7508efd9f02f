#include "engine/support/waiting_line.h"

#include <gtest/gtest.h>

#include <string>

namespace allot {
namespace {

using Letters = WaitingLine<bool, int, char>;

// Capitals are one group, and small letters the other.
Letters line_of(const std::string& letters) {
  Letters line;
  for (int at = 0; at < std::ssize(letters); ++at) line.add(letters[at] < 'a', at, letters[at]);
  return line;
}

std::string offered_when_holding(Letters& line, char held) {
  std::string offered;
  line.let_through([&](char letter) {
    offered += letter;
    return letter != held;
  });
  return offered;
}

TEST(WaitingLine, LetsItemsThroughInOneOrderAcrossGroups) {
  Letters line = line_of("aBCdE");
  EXPECT_EQ(offered_when_holding(line, '-'), "aBCdE");
  EXPECT_TRUE(line.empty());
}

TEST(WaitingLine, OneThatIsHeldHoldsTheRestOfItsGroupOnly) {
  Letters line = line_of("aBCdEf");
  EXPECT_EQ(offered_when_holding(line, 'C'), "aBCdf");
  EXPECT_EQ(offered_when_holding(line, '-'), "CE");
}

TEST(WaitingLine, OneThatIsRemovedIsNotOffered) {
  Letters line = line_of("aBc");
  line.remove(true, 1);
  line.remove(false, 0);
  EXPECT_EQ(offered_when_holding(line, '-'), "c");
}

}  // namespace
}  // namespace allot
