#include "bench/simulation/trace_readers.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <list>
#include <span>
#include <unordered_map>

#include "bench/io/table.h"
#include "engine/support/errors.h"

namespace allot::bench {
namespace {

using std::chrono::seconds;

constexpr std::int64_t kMostSeconds = 10'000'000'000;
constexpr std::int64_t kMostAmount = 1'000'000'000'000;
constexpr std::int64_t kMostTasks = 100'000'000;
constexpr std::int64_t kMilli = 1000;
constexpr std::size_t kSwimColumns = 6;

std::int64_t divide_up(std::int64_t amount, std::int64_t unit) { return (amount + unit - 1) / unit; }

// Makes one item of each row. A row must have `width` cells, and a name of its own.
template <class Item, class Read>
Result<std::vector<Item>> read_rows(const Table& table, std::span<const Row> rows, std::size_t width,
                                    Read read) {
  if (rows.empty()) return invalid("{}: has no rows of data", table.file);
  std::vector<Item> items;
  std::unordered_map<std::string, std::size_t> lines;
  for (const Row& row : rows) {
    if (row.cells.size() < width ||
        !std::all_of(row.cells.begin() + width, row.cells.end(), std::mem_fn(&std::string::empty))) {
      return table.error_at(row,
                            fmt::format("the row should have {} columns, not {}", width, row.cells.size()));
    }
    Cells cells(table, row);
    const Item& item = items.emplace_back(read(cells));
    const auto [first, fresh] = lines.emplace(item.name, row.line);
    if (item.name.empty()) cells.reject("the name is empty");
    if (absl::EqualsIgnoreCase(item.name, "total")) cells.reject("this is a row of totals; remove it");
    if (!fresh) cells.reject(fmt::format("the name {} is already on line {}", item.name, first->second));
    ALLOT_TRY(cells.status());
  }
  return items;
}

Result<Table> parse_list(std::string_view text, const std::string& file,
                         std::initializer_list<std::string_view> needed) {
  auto table = parse_table(text, ',', file);
  ALLOT_TRY(table);
  if (table->rows.empty()) return invalid("{}: is empty", file);
  const Row& header = table->rows.front();
  for (const std::string_view name : needed) {
    if (find_column(header, name).index) continue;
    return table->error_at(
        header,
        fmt::format("there is no column {}; the first row must name the columns, with commas between them",
                    name));
  }
  for (const std::string& name : header.cells) {
    if (name.empty() || std::ranges::count(header.cells, name) == 1) continue;
    return table->error_at(header, fmt::format("two columns are called {}", name));
  }
  return table;
}

template <class Item, class Read>
Result<std::vector<Item>> read_list(const Table& table, Read read) {
  return read_rows<Item>(table, std::span(table.rows).subspan(1), table.rows.front().cells.size(), read);
}

Result<std::vector<Job>> parse_swim(std::string_view text, const std::string& file, const TraceModel& model) {
  const auto table = parse_table(text, '\t', file);
  ALLOT_TRY(table);
  if (!table->rows.empty() && table->rows.front().cells.size() < kSwimColumns) {
    return table->error_at(table->rows.front(),
                           "this is neither SWIM (six columns with tabs between them, and no header) "
                           "nor a pod list (a header with cpu_milli, and commas)");
  }
  if (!model.queue_column.empty())
    return invalid("{}: a SWIM trace has no column {}", file, model.queue_column);
  const Column name{"the job's name", 0};
  const Column arrival{"the submit second (column 2)", 1};
  const Column input{"the input bytes (column 4)", 3};
  const std::int64_t split = model.split_mb << 20;
  return read_rows<Job>(*table, table->rows, kSwimColumns, [&](Cells& cells) {
    return Job{.name = cells.text(name),
               .arrival = seconds(cells.number(arrival, kMostSeconds)),
               .tasks = std::max<std::int64_t>(1, divide_up(cells.number(input, kMostTasks * split), split)),
               .size = {model.task_mb, 1},
               .duration = seconds(model.task_seconds)};
  });
}

Result<std::vector<Job>> parse_pods(std::string_view text, const std::string& file, const TraceModel& model) {
  const auto table = parse_list(
      text, file, {"name", "cpu_milli", "memory_mib", "num_gpu", "creation_time", "deletion_time"});
  ALLOT_TRY(table);
  const auto column = [&](std::string_view name) { return find_column(table->rows.front(), name); };
  const Column name = column("name"), user = column("user"), cpu = column("cpu_milli"),
               memory = column("memory_mib"), gpus = column("num_gpu"), gpu_part = column("gpu_milli"),
               models = column("gpu_spec"), created = column("creation_time"),
               scheduled = column("scheduled_time"), deleted = column("deletion_time"),
               queue = column(model.queue_column.empty() ? "queue" : model.queue_column);
  if (!model.queue_column.empty() && !queue.index) return invalid("{}: has no column {}", file, queue.name);
  return read_list<Job>(*table, [&](Cells& cells) {
    Job job{.name = cells.text(name), .queue = cells.text(queue), .user = cells.text(user)};
    job.size[kCores] = divide_up(cells.number(cpu, kMostAmount), kMilli);
    job.size[kMemory] = cells.number(memory, kMostAmount);
    job.size[kGpus] =
        std::max(cells.number(gpus, kMostAmount), divide_up(cells.number(gpu_part, kMilli, 0), kMilli));
    const std::int64_t arrival = cells.number(created, kMostSeconds);
    job.arrival = seconds(arrival);
    job.duration =
        seconds(cells.number(deleted, kMostSeconds) - cells.number(scheduled, kMostSeconds, arrival));
    if (job.duration.count() < 0) cells.reject("deletion_time is before the pod began");
    job.gpu_models = absl::StrSplit(cells.text(models), absl::ByAnyChar("| "), absl::SkipEmpty());
    return job;
  });
}

}  // namespace

Result<std::vector<Job>> parse_trace(std::string_view text, const std::string& file,
                                     const TraceModel& model) {
  const bool pods = absl::StrContains(absl::AsciiStrToLower(std::string(text.substr(0, 4096))), "cpu_milli");
  auto jobs = pods ? parse_pods(text, file, model) : parse_swim(text, file, model);
  ALLOT_TRY(jobs);
  // Jobs that arrive together keep their order. clang 19 warns inside libstdc++ 12's stable_sort.
  std::list<Job> sorted(std::move_iterator(jobs->begin()), std::move_iterator(jobs->end()));
  sorted.sort([](const Job& left, const Job& right) { return left.arrival < right.arrival; });
  std::ranges::move(sorted, jobs->begin());
  return jobs;
}

Result<std::vector<Machine>> parse_machines(std::string_view text, const std::string& file) {
  const auto table = parse_list(text, file, {"sn", "cpu_milli", "memory_mib", "gpu"});
  ALLOT_TRY(table);
  const auto column = [&](std::string_view name) { return find_column(table->rows.front(), name); };
  const Column name = column("sn"), cpu = column("cpu_milli"), memory = column("memory_mib"),
               gpus = column("gpu"), model = column("model");
  return read_list<Machine>(*table, [&](Cells& cells) {
    Machine machine{.name = cells.text(name), .gpu_model = cells.text(model)};
    machine.size[kCores] = cells.number(cpu, kMostAmount) / kMilli;
    machine.size[kMemory] = cells.number(memory, kMostAmount);
    machine.size[kGpus] = cells.number(gpus, kMostAmount);
    return machine;
  });
}

}  // namespace allot::bench
