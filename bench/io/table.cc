#include "bench/io/table.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>
#include <csv.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/support/errors.h"

namespace allot::bench {
namespace {

struct Collector {
  Table table;
  std::size_t line = 1;
  Row row{.line = 1};
  bool after_carriage_return = false;
};

void add_cell(void* bytes, std::size_t size, void* context) {
  auto& collector = *static_cast<Collector*>(context);
  const absl::string_view cell(static_cast<const char*>(bytes), size);
  collector.line += std::ranges::count(cell, '\n');
  collector.row.cells.emplace_back(absl::StripAsciiWhitespace(cell));
}

void end_row(int terminator, void* context) {
  auto& collector = *static_cast<Collector*>(context);
  Row& row = collector.row;
  const bool rest_of_crlf = collector.after_carriage_return && terminator == '\n' && row.cells.empty();
  collector.after_carriage_return = terminator == '\r';
  if (!rest_of_crlf) ++collector.line;
  if (!std::ranges::all_of(row.cells, &std::string::empty)) collector.table.rows.push_back(std::move(row));
  row = {.line = collector.line};
}

}  // namespace

Error Table::error_at(const Row& row, std::string_view message) const {
  return invalid("{}:{}: {}", file, row.line, message);
}

Result<Table> parse_table(std::string_view text, char separator, std::string file) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator);
  csv_set_space_func(&parser, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
  Collector collector{.table = {.file = std::move(file)}};
  if (csv_parse(&parser, text.data(), text.size(), add_cell, end_row, &collector) != text.size() ||
      csv_fini(&parser, add_cell, end_row, &collector) != 0) {
    return collector.table.error_at(collector.row,
                                    "a quotation mark is misplaced or not closed, or the separator is wrong");
  }
  return std::move(collector.table);
}

Column find_column(const Row& header, std::string_view name) {
  Column column{.name = std::string(name)};
  const auto lower = [](const std::string& cell) { return absl::AsciiStrToLower(cell); };
  const auto cell = std::ranges::find(header.cells, lower(column.name), lower);
  if (cell != header.cells.end()) column.index = cell - header.cells.begin();
  return column;
}

std::string Cells::text(const Column& column) const {
  return column.index && *column.index < row_.cells.size() ? row_.cells[*column.index] : std::string();
}

std::int64_t Cells::number(const Column& column, std::int64_t most, std::optional<std::int64_t> fallback) {
  const std::string cell = text(column);
  if (cell.empty() && fallback) return *fallback;
  std::int64_t value = 0;
  // pandas writes whole numbers as "12.0" in a column that has gaps.
  if (absl::SimpleAtoi(absl::StripSuffix(cell, ".0"), &value) && value >= 0 && value <= most) return value;
  reject(fmt::format("{} must be a whole number from 0 to {}, in plain digits, not \"{:.40}\"", column.name,
                     most, cell));
  return 0;
}

void Cells::reject(std::string_view message) {
  if (status_.ok()) status_ = table_.error_at(row_, message);
}

}  // namespace allot::bench
