# shellcheck shell=bash
# The bugs that tools/plant-bugs.sh plants, each with the check that must catch it.

plant missed_unwind simulate engine/ledger/account.cc \
  'adjust(Resources{} - amount, lane);' 'if (!BUG) OLD'
plant unchecked_shared_maximum simulate engine/ledger/lease.cc \
  'if (!account_->claim(amount, maximum, lanes_)) return false;' 'if (BUG) account_->adjust(amount, lanes_); else OLD'
plant stock_never_returned simulate engine/ledger/lease.cc \
  'owed_ - stock_' 'BUG ? owed_ : OLD'
plant notice_not_marked simulate engine/ledger/board.cc \
  'if (reader == writer) continue;' 'if (reader == writer || (BUG && reader == 2)) continue;'
plant double_release simulate actors/node/node_actor.cc \
  'containers_.remove(container);' 'if (!BUG || reason != EndReason::handed_back) OLD'
plant change_while_node_is_lent simulate actors/node/node_actor.cc \
  'if (lent_) {' 'if (lent_ && !BUG) {'
plant stale_node_id_obeyed simulate actors/node/node_actor.cc \
  'order.node != id_' 'BUG ? !id_ : OLD'
plant node_overfilled simulate actors/node/node_actor.cc \
  'offer.free = free_;' 'OLD if (BUG) offer.free[kMemory] += 1024;'
plant reservation_cancel_lost simulate actors/node/node_orders.cc \
  'reservation_.id == order.subject' 'OLD && !BUG'
plant ask_restored_twice simulate actors/worker/app_errands.cc \
  'app.leaf->edit_ask(app, edit);' 'OLD if (BUG) OLD'
plant call_overtakes_move simulate actors/admission/admission.cc \
  'worker.apps().await(' 'if (BUG) worker.apps().follow(std::move(app), std::move(errand)); else OLD'
plant leaf_never_reopens simulate engine/leaf/leaf.cc \
  'tired_ = true;' 'tired_ = !BUG;'
plant letters_not_sorted threads actors/runtime/mailbox.h \
  'std::ranges::sort(early_, {}, &Letter::ticket);' 'if (!BUG) OLD'
plant weakened_ordering threads actors/worker/worker.h \
  'claimed_.store(false, std::memory_order_release);' 'if (BUG) claimed_.store(false, std::memory_order_relaxed); else OLD'
plant lost_wake_up WakeUp actors/runtime/executor.cc \
  'if (has_work(runner)) schedule(runner);' 'if (!BUG) OLD'
plant stalled_worker_awaited Progress actors/worker/offer_router.cc \
  'if (now - *route.full_since < kPatience) return false;' 'if (BUG) { return false; } OLD'
plant allocation_when_warm WarmPath actors/worker/offer_router.cc \
  'offer.grants.clear();' 'OLD if (BUG) offer.grants = std::vector<Grant>();'
