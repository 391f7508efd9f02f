#include "actors/runtime/stream.h"

#include <gtest/gtest.h>

#include <thread>

namespace allot {
namespace {

void post_events(Stream& stream, std::int64_t first, int count, int heartbeats_ended = 0) {
  Stream::Batch* batch = stream.blank();
  for (int at = 0; at < count; ++at) batch->events.push_back({.ask_id = first + at});
  batch->heartbeats_ended = heartbeats_ended;
  stream.post(batch);
}

TEST(Stream, CountsHeartbeatsInFlightAndEventsUnread) {
  Stream stream;
  stream.add_load(2);
  post_events(stream, 0, 5, 1);
  EXPECT_EQ(stream.load(), 6);
  std::vector<Event> events;
  EXPECT_EQ(stream.drain(events), 5U);
  EXPECT_EQ(stream.load(), 1);
  EXPECT_EQ(stream.drain(events), 0U);
}

TEST(Stream, ADrainOfSeveralBatchesLeavesTheHostItsWarmBuffer) {
  Stream stream;
  std::vector<Event> events;
  events.reserve(1000);
  post_events(stream, 0, 2);
  post_events(stream, 2, 2);
  EXPECT_EQ(stream.drain(events), 4U);
  EXPECT_GE(events.capacity(), 1000U);
}

TEST(Stream, WakesASleeperForEachBatchAndKeepsTheirOrder) {
  Stream stream;
  std::atomic<int> seen = 0;
  const std::jthread writer([&] {
    for (int sent = 0; sent < 200; sent += 2) {
      while (seen < sent) std::this_thread::yield();
      post_events(stream, sent, 2);
    }
  });
  std::vector<Event> events;
  while (events.size() < 200) {
    stream.wait_until(std::chrono::steady_clock::now() + std::chrono::hours(1));
    seen += static_cast<int>(stream.drain(events));
  }
  for (int at = 0; at < 200; ++at) EXPECT_EQ(events[at].ask_id, at);
}

TEST(Stream, GivesEachEventToOneOfTwoReaders) {
  Stream stream;
  std::atomic<std::size_t> count = 0;
  std::atomic<std::int64_t> sum = 0;
  const auto read = [&] {
    std::vector<Event> events;
    for (; count < 2000; std::this_thread::yield()) count += stream.drain(events);
    for (const Event& event : events) sum += event.ask_id;
  };
  std::thread one(read);
  std::thread two(read);
  for (int sent = 1; sent <= 2000; ++sent) post_events(stream, sent, 1);
  one.join();
  two.join();
  EXPECT_EQ(sum, 2000 * 2001 / 2);
}

}  // namespace
}  // namespace allot
