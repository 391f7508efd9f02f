#include "bench/scenario/reader.h"
#include "stress/fuzz/target.h"

void allot::stress::read_anything(std::string_view bytes) {
  accepted(bench::parse_scenario(bytes, "input.jsonl").status());
}
