#include "bench/io/text_file.h"

#include <array>
#include <cerrno>
#include <fstream>
#include <string_view>
#include <system_error>

#include "engine/support/errors.h"

namespace allot::bench {
namespace {

constexpr std::size_t kMaxFileBytes = std::size_t{1} << 30;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

Error unreadable(const std::filesystem::path& file) {
  return fail(ErrorCode::not_found, "{}: {}", file.string(), std::generic_category().message(errno));
}

}  // namespace

Result<std::string> read_text_file(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  if (!in) return unreadable(file);
  std::string text;
  std::array<char, 1 << 16> buffer{};
  while (in.read(buffer.data(), buffer.size()).gcount() > 0) {
    const std::string_view piece(buffer.data(), in.gcount());
    if (piece.find('\0') != std::string_view::npos) {
      return invalid("{}: holds NUL bytes, so it is compressed, binary or UTF-16; save it as UTF-8 text",
                     file.string());
    }
    if (text.size() + piece.size() > kMaxFileBytes) return invalid("{}: is larger than 1 GiB", file.string());
    text += piece;
  }
  if (in.bad()) return unreadable(file);
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

}  // namespace allot::bench
