#include "actors/runtime/mailbox.h"

#include <gtest/gtest.h>

#include <mutex>
#include <numeric>
#include <thread>

namespace allot {
namespace {

struct Note {
  int value = 0;

  void clear() { value = 0; }
};

void post_note(Mailbox<Note>& mailbox, int value) {
  auto* letter = mailbox.blank();
  letter->value = value;
  mailbox.post(letter);
}

std::vector<int> read_notes(Mailbox<Note>& mailbox, std::size_t most = Mailbox<Note>::kAll) {
  std::vector<Mailbox<Note>::Letter*> letters;
  mailbox.collect(letters, most);
  std::vector<int> values;
  for (auto* letter : letters) {
    values.push_back(letter->value);
    mailbox.recycle(letter);
  }
  return values;
}

TEST(Mailbox, StaysSignalledUntilEveryLetterIsCollected) {
  Mailbox<Note> mailbox;
  EXPECT_FALSE(mailbox.signalled());
  for (const int value : {1, 2, 3}) post_note(mailbox, value);
  EXPECT_EQ(read_notes(mailbox, 2), (std::vector{1, 2}));
  EXPECT_TRUE(mailbox.signalled());
  post_note(mailbox, 4);
  EXPECT_EQ(read_notes(mailbox), (std::vector{3, 4}));
  EXPECT_FALSE(mailbox.signalled());
  EXPECT_EQ(mailbox.blank()->value, 0);
}

TEST(Mailbox, KeepsTheOrderOfPostsThatOtherThreadsMadeOneAfterAnother) {
  constexpr int kEach = 5000;
  Mailbox<Note> mailbox;
  std::mutex turn;
  int next = 0;
  std::vector<std::jthread> senders(3);
  for (std::jthread& sender : senders) {
    sender = std::jthread([&] {
      for (int sent = 0; sent < kEach; ++sent) {
        const std::lock_guard lock(turn);
        post_note(mailbox, next++);
      }
    });
  }
  std::vector<int> expected(senders.size() * kEach);
  std::iota(expected.begin(), expected.end(), 0);
  std::vector<int> received;
  while (received.size() < expected.size()) {
    // A lost signal would hang here.
    while (!mailbox.signalled()) std::this_thread::yield();
    for (const int value : read_notes(mailbox)) received.push_back(value);
  }
  EXPECT_EQ(received, expected);
}

}  // namespace
}  // namespace allot
