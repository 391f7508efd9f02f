#include "bench/simulation/trace_readers.h"
#include "stress/fuzz/target.h"

void allot::stress::read_anything(std::string_view bytes) {
  accepted(bench::parse_trace(bytes, "input").status());
  accepted(bench::parse_machines(bytes, "input").status());
}
