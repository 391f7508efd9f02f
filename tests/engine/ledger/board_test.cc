#include "engine/ledger/board.h"

#include <gtest/gtest.h>

#include <map>
#include <thread>

namespace allot {
namespace {

std::map<std::size_t, Notice> news_for(Board& board, unsigned reader) {
  std::map<std::size_t, Notice> news;
  board.read_changes(reader, [&](std::size_t cell, const Notice& notice) { news[cell] = notice; });
  return news;
}

TEST(Board, TellsEachOtherWorkerOnceOfTheLatestPosting) {
  Board board(130, 3, 2);
  board.post(0, 129, {{1, 1}, {}, 1});
  board.post(0, 129, {{5, 2}, {3, 1}, 2});
  board.post(1, 4, {});
  const auto news = news_for(board, 1);
  EXPECT_EQ(news.size(), 1U);
  EXPECT_EQ(news.at(129).used, Resources(5, 2));
  EXPECT_EQ(news.at(129).reserved, Resources(3, 1));
  EXPECT_EQ(news.at(129).open, 2);
  EXPECT_TRUE(news_for(board, 1).empty());
  EXPECT_EQ(news_for(board, 2).size(), 2U);
}

TEST(Board, AReaderThatRacesTheWriterEndsWithItsLastPosting) {
  constexpr std::int64_t kLast = 50'000;
  Board board(1, 2, 2);
  std::atomic<bool> done = false;
  std::thread writer([&] {
    for (std::int64_t amount = 1; amount <= kLast; ++amount) board.post(0, 0, {{amount, amount}});
    done = true;
  });
  Resources seen;
  const auto take = [&](std::size_t, const Notice& notice) { seen = notice.used; };
  while (!done) board.read_changes(1, take);
  writer.join();
  board.read_changes(1, take);
  EXPECT_EQ(seen, Resources(kLast, kLast));
}

}  // namespace
}  // namespace allot
