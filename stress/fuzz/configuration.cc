#include <fstream>

#include "allot/scheduler.h"
#include "stress/fuzz/target.h"

// The reader takes only files, so each input is written to the working directory.
void allot::stress::read_anything(std::string_view bytes) {
  const std::filesystem::path file = "input.xml";
  std::ofstream(file, std::ios::binary) << bytes;
  Config config;
  if (!accepted(config.add_file(file))) return;
  Result<Scheduler> scheduler = Scheduler::create(config, {.threads = 0, .workers = 2});
  if (accepted(scheduler.status())) accepted(scheduler->reload(config));
}
