#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace allot {

// Picks the candidate that a word was most likely meant to be.
class Spelling {
 public:
  Spelling(std::string_view written, std::size_t most_edits) : written_(written), most_edits_(most_edits) {}

  void consider(std::string_view candidate);

  [[nodiscard]] bool found() const { return !best_.empty(); }
  // "; did you mean BEST?", or empty if nothing came close.
  [[nodiscard]] std::string suggestion() const { return found() ? "; did you mean " + best_ + "?" : ""; }

 private:
  std::string_view written_;
  std::size_t most_edits_;
  std::string best_;
};

}  // namespace allot
