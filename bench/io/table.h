#pragma once

// Files of separated values.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "allot/error.h"

namespace allot::bench {

struct Row {
  std::size_t line = 0;
  std::vector<std::string> cells;  // Without quotes and surrounding spaces.
};

struct Table {
  std::string file;
  std::vector<Row> rows;  // Those with a cell that is not empty.

  // `message`, with the file and the row's line before it.
  [[nodiscard]] Error error_at(const Row& row, std::string_view message) const;
};

Result<Table> parse_table(std::string_view text, char separator, std::string file);

struct Column {
  std::string name;
  std::optional<std::size_t> index;  // None if the file lacks it: its cells then read as empty.
};

// Finds a column by its name in `header`, in any case.
Column find_column(const Row& header, std::string_view name);

// Reads the cells of one row, and remembers the first that was wrong.
class Cells {
 public:
  Cells(const Table& table, const Row& row) : table_(table), row_(row) {}

  [[nodiscard]] std::string text(const Column& column) const;
  // From 0 to `most`. An empty cell is `fallback`, or an error without one.
  std::int64_t number(const Column& column, std::int64_t most, std::optional<std::int64_t> fallback = {});

  void reject(std::string_view message);
  const Status& status() const { return status_; }

 private:
  const Table& table_;
  const Row& row_;
  Status status_;
};

}  // namespace allot::bench
