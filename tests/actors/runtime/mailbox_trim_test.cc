#include <gtest/gtest.h>

#include <vector>

#include "actors/messages.h"
#include "actors/runtime/mailbox.h"

namespace allot {
namespace {

// Posts `letters` parcels, the last of them large, and returns what that one keeps as a blank.
std::size_t orders_kept_after(int letters) {
  Mailbox<Parcel> mailbox;
  for (int posted = 1; posted <= letters; ++posted) {
    auto* letter = mailbox.blank();
    letter->orders.resize(posted == letters ? 1000 : 1);
    mailbox.post(letter);
  }
  std::vector<Mailbox<Parcel>::Letter*> arrived;
  mailbox.collect(arrived);
  for (auto* letter : arrived) mailbox.recycle(letter);
  return mailbox.blank()->orders.capacity();
}

TEST(Mailbox, ALargeLetterKeepsItsMemoryUnlessItCameInACrowd) {
  EXPECT_EQ(orders_kept_after(10), 1000);
  EXPECT_EQ(orders_kept_after(1000), 0);
}

}  // namespace
}  // namespace allot
