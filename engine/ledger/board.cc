#include "engine/ledger/board.h"

#include "engine/support/step_hook.h"

namespace allot {

Board::Board(std::size_t cells, unsigned workers, std::size_t lanes)
    : workers_(workers),
      lanes_(lanes),
      words_((cells + 63) / 64),
      stride_(words_ + 8),
      cells_(cells),
      marks_(stride_ * workers) {}

void Board::post(unsigned writer, std::size_t cell, const Notice& notice) {
  Cell& posted = cells_[cell];
  posted.open.store(notice.open, std::memory_order_relaxed);
  for (std::size_t lane = 0; lane < lanes_; ++lane) {
    posted.amounts[2 * lane].store(notice.used[lane], std::memory_order_relaxed);
    posted.amounts[(2 * lane) + 1].store(notice.reserved[lane], std::memory_order_relaxed);
  }
  at_step(Step::notice_written);
  for (unsigned reader = 0; reader < workers_; ++reader) {
    if (reader == writer) continue;
    // Release: pairs with the acquire in read_changes().
    marks_[(reader * stride_) + (cell / 64)].fetch_or(std::uint64_t{1} << (cell % 64),
                                                      std::memory_order_release);
  }
}

Notice Board::read(std::size_t cell) const {
  const Cell& posted = cells_[cell];
  Notice notice;
  notice.open = posted.open.load(std::memory_order_relaxed);
  for (std::size_t lane = 0; lane < lanes_; ++lane) {
    notice.used[lane] = posted.amounts[2 * lane].load(std::memory_order_relaxed);
    notice.reserved[lane] = posted.amounts[(2 * lane) + 1].load(std::memory_order_relaxed);
  }
  return notice;
}

}  // namespace allot
