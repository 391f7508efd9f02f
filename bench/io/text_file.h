#pragma once

#include <filesystem>
#include <string>

#include "allot/error.h"

namespace allot::bench {

// The whole of a UTF-8 file, or of a pipe, without its byte order mark.
Result<std::string> read_text_file(const std::filesystem::path& file);

}  // namespace allot::bench
