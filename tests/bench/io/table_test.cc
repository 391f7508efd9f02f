#include "bench/io/table.h"

#include <gmock/gmock.h>

namespace allot::bench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Table, CountsLinesWhateverEndsThem) {
  for (const char* text : {"a,b\n\nc,d\n", "a,b\r\n\r\nc,d\r\n", "a,b\r,\rc,d"}) {
    const auto table = parse_table(text, ',', "t.csv");
    ASSERT_EQ(table->rows.size(), 2U);
    EXPECT_EQ(table->rows[1].line, 3U);
    EXPECT_THAT(table->rows[1].cells, ElementsAre("c", "d"));
  }
}

TEST(Table, QuotedCellsHoldSeparatorsAndLineEnds) {
  const auto table = parse_table("\"a,\"\"b\nc\", d \ne", ',', "t.csv");
  EXPECT_THAT(table->rows[0].cells, ElementsAre("a,\"b\nc", "d"));
  EXPECT_EQ(table->rows[1].line, 3U);
}

TEST(Table, AnOpenQuoteNamesItsLine) {
  EXPECT_THAT(parse_table("a\n\"b\nc", ',', "t.csv").error().message, HasSubstr("t.csv:2: a quotation mark"));
}

TEST(Cells, TakeOnlyUnambiguousWholeNumbers) {
  const auto number = [](const char* cell) -> Result<std::int64_t> {
    const Table table{"t.csv", {{7, {cell}}}};
    Cells cells(table, table.rows[0]);
    const std::int64_t value = cells.number({"size", 0}, 5000);
    if (!cells.status()) return cells.status().error();
    return value;
  };
  EXPECT_EQ(*number("12"), 12);
  EXPECT_EQ(*number("12.0"), 12);
  for (const char* cell : {"", "-1", "1.000", "1,000", "1E+3", "5001", "99999999999999999999"}) {
    EXPECT_THAT(number(cell).error().message, HasSubstr("t.csv:7: size must be a whole number")) << cell;
  }
}

}  // namespace
}  // namespace allot::bench
