#include "engine/config/files/text_file.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstdint>
#include <fstream>
#include <system_error>

#include "engine/support/errors.h"

namespace allot {

Result<std::string> read_file(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (stream.good() && bytes.size() <= kMaxFileBytes) {
    stream.read(block.data(), block.size());
    bytes.append(block.data(), stream.gcount());
  }
  if (bytes.size() > kMaxFileBytes)
    return invalid("{}: larger than {} MiB", file.string(), kMaxFileBytes >> 20);
  if (stream.eof()) return bytes;
  const int cause = errno;
  return fail(cause == ENOENT ? ErrorCode::not_found : ErrorCode::invalid, "{}: {}", file.string(),
              std::generic_category().message(cause));
}

Result<std::string> to_utf8(std::string bytes, const std::string& encoding,
                            const std::filesystem::path& file) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (std::bit_cast<std::intptr_t>(converter) == -1) {
    return invalid("{}:1: unknown encoding '{}'", file.string(), encoding);
  }
  constexpr std::size_t kMostGrowth = 3;
  std::string text(bytes.size() * kMostGrowth, '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  if (unread == 0) return text;
  return invalid("{}: not valid {}; save the file as UTF-8, or declare its encoding",
                 LineIndex(file, text).at(std::ssize(text)), encoding);
}

LineIndex::LineIndex(const std::filesystem::path& file, std::string_view text) : file_(file.string()) {
  for (std::ptrdiff_t offset = 0; offset < std::ssize(text); ++offset) {
    const bool lone_return = text[offset] == '\r' && text.substr(offset + 1, 1) != "\n";
    if (text[offset] == '\n' || lone_return) line_ends_.push_back(offset);
  }
}

std::string LineIndex::at(std::ptrdiff_t offset) const {
  return fmt::format("{}:{}", file_, std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin() + 1);
}

}  // namespace allot
