/* Three workers charge two resources to a parent and then to root. No counter ever passes its maximum, nor
   does what is granted; at rest each counter is exactly what is held. Follows Account::claim, and
   Lease::settle for what was secured below a refusal or is released.

   Each of these must make the check fail: FAULT_NO_UNWIND, FAULT_BLIND_ADD, FAULT_KEEP_STOCK. */

#define WORKERS 3
#define LANES 2
#define LEVELS 2
#define MOST(level, lane) (3 + (level + lane) % 2)
#define CLAIMED(level, lane) claimed[level * LANES + lane]

byte claimed[LEVELS * LANES], held[LANES], finished;

inline give_back(lanes) {
  for (undo : 0 .. lanes - 1) {
    atomic { assert(CLAIMED(level, undo) >= size[undo]); CLAIMED(level, undo) = CLAIMED(level, undo) - size[undo] }
  }
  undo = 0
}

inline claim_lane() {
  seen = CLAIMED(level, lane);
  do
  :: seen + size[lane] > MOST(level, lane) -> ok = false; seen = 0; break
  :: else ->
     atomic {
       if
#ifdef FAULT_BLIND_ADD
       :: true ->
#else
       :: CLAIMED(level, lane) != seen -> seen = CLAIMED(level, lane)
       :: else ->
#endif
          CLAIMED(level, lane) = CLAIMED(level, lane) + size[lane];
          assert(CLAIMED(level, lane) <= MOST(level, lane));
          seen = 0;
          break
       fi
     }
  od
}

inline claim() {
  for (lane : 0 .. LANES - 1) { ok = ok && CLAIMED(level, lane) + size[lane] <= MOST(level, lane) }
  lane = 0;
  do
  :: ok && lane < LANES ->
     claim_lane();
     if
     :: ok -> lane++
     :: else ->
#ifndef FAULT_NO_UNWIND
        give_back(lane);
#endif
        skip
     fi
  :: else -> break
  od;
  lane = 0
}

active [WORKERS] proctype worker() {
  byte size[LANES], level, lane, undo, seen;
  bool ok = true;
  d_step { size[0] = 1 + _pid % 2; size[1] = 2 - _pid % 2 };
  do
  :: ok && level < LEVELS -> claim(); level = level + ok
  :: else -> break
  od;
  if
  :: ok ->
     d_step { held[0] = held[0] + size[0]; held[1] = held[1] + size[1]; assert(held[0] <= 3 && held[1] <= 3) };
     if
     :: level = 0 /* It keeps the container. */
     :: d_step { held[0] = held[0] - size[0]; held[1] = held[1] - size[1] }
     fi
  :: else ->
#ifdef FAULT_KEEP_STOCK
     level = 0;
#endif
     skip
  fi;
  do
  :: level > 0 -> level--; give_back(LANES)
  :: else -> break
  od;
  finished++
}

active proctype at_rest() {
  atomic {
    finished == WORKERS ->
    assert(CLAIMED(0, 0) == held[0] && CLAIMED(0, 1) == held[1] && CLAIMED(1, 0) == held[0] && CLAIMED(1, 1) == held[1])
  }
}
