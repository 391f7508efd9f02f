#include "engine/config/advice/spelling.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace allot {
namespace {

// Levenshtein's distance, or some larger number once that is above `most`.
std::size_t edits_between(std::string_view left, std::string_view right, std::size_t most) {
  if (left.size() > right.size() + most || right.size() > left.size() + most) return most + 1;
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : left) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t replaced = diagonal + (letter == right[at - 1] ? 0 : 1);
      diagonal = std::exchange(row[at], std::min({replaced, row[at] + 1, row[at - 1] + 1}));
    }
    if (std::ranges::min(row) > most) return most + 1;
  }
  return row.back();
}

// Long keys are often written with a word or two missing.
bool is_abridged(std::string_view written, std::string_view full) {
  constexpr std::size_t kShortestAbridged = 16;
  if (written.size() < kShortestAbridged || written.size() >= full.size()) return false;
  const auto same_start =
      static_cast<std::size_t>(std::ranges::mismatch(written, full).in1 - written.begin());
  return full.ends_with(written.substr(same_start));
}

}  // namespace

void Spelling::consider(std::string_view candidate) {
  const std::size_t edits =
      is_abridged(written_, candidate) ? 2 : edits_between(written_, candidate, most_edits_);
  if (edits > most_edits_ || (found() && edits == most_edits_)) return;
  most_edits_ = edits;
  best_ = candidate;
}

}  // namespace allot
