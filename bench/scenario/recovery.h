#pragma once

#include "allot/scheduler.h"
#include "bench/scenario/host_records.h"

namespace allot::bench {

// A scheduler in the state that `host` describes. Gives the nodes in `host` their new ids.
// `options` must have a higher epoch than the scheduler that went before.
Result<Scheduler> recover_scheduler(HostRecords& host, Options options);

}  // namespace allot::bench
