/* No letter is left in a mailbox while its runner sleeps, and letters that were posted one after the other
   are read in that order. Follows Mailbox::post and collect, and Executor::schedule and run.

   A queue that keeps order only within a thread is modelled as one flag for each letter, which the reader
   scans one at a time. Letter 1 is posted after letter 0, by another thread; letter 2 at any time.
   A host's thread may take a turn too. Spin's memory is sequentially consistent, as these flags are.

   Each of these must make the check fail: FAULT_NO_LAST_LOOK, FAULT_SIGNAL_FIRST, FAULT_NO_HORIZON. */

#define LETTERS 3

byte tickets, ticket[LETTERS], tasks, read_count;
bool queued[LETTERS], early[LETTERS], posted[LETTERS], read[LETTERS];
bool signalled, scheduled, claimed;
byte busy = LETTERS + 1; /* The senders and the lent thread. */

inline schedule() {
  if
  :: scheduled
  :: else -> atomic { if :: !scheduled -> scheduled = true; tasks++ :: else fi }
  fi
}

inline hand_over() {
  for (next : 0 .. LETTERS - 1) {
    for (at : 0 .. LETTERS - 1) {
      if
      :: early[at] && ticket[at] == next && next < horizon ->
         assert(at != 1 || read[0]);
         early[at] = false; read[at] = true; read_count++
      :: else
      fi
    }
  }
  at = 0; next = 0; horizon = 0
}

inline try_turn() {
  if
  :: signalled ->
     if
     :: atomic { !claimed -> claimed = true };
        signalled = false;
#ifdef FAULT_NO_HORIZON
        horizon = LETTERS;
#else
        horizon = tickets;
#endif
        for (at : 0 .. LETTERS - 1) {
          atomic { early[at] = early[at] || queued[at]; queued[at] = false }
        }
        atomic { hand_over() };
        claimed = false
     :: else
     fi
  :: else
  fi
}

active [LETTERS] proctype sender() {
  (_pid != 1 || posted[0]);
  atomic { ticket[_pid] = tickets; tickets++ };
#ifdef FAULT_SIGNAL_FIRST
  signalled = true; queued[_pid] = true;
#else
  queued[_pid] = true; signalled = true;
#endif
  posted[_pid] = true;
  schedule();
  busy--
}

active proctype lent() {
  byte at, next, horizon;
  try_turn();
  busy--
}

/* Two, because the next task may start before the last has returned. */
active [2] proctype runner() {
  byte at, next, horizon;
end:
  do
  :: atomic { tasks > 0 -> tasks--; busy++ };
     try_turn();
     scheduled = false;
#ifndef FAULT_NO_LAST_LOOK
     if :: signalled -> schedule() :: else fi;
#endif
     busy--
  od
}

active proctype at_rest() {
  atomic { busy == 0 && tasks == 0 -> assert(read_count == LETTERS) }
}
