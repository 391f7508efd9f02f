// The command line of allot-stress.

#include <fmt/core.h>
#include <getopt.h>

#include <array>
#include <charconv>
#include <cstdio>
#include <optional>
#include <stdexcept>
#include <string_view>

#include "stress/run/campaign.h"

namespace allot::stress {
namespace {

constexpr std::string_view kUsage =
    R"(Checks allot's promises under concurrency. Exits 0 only if every check held.
Usage: allot-stress (--simulate | --threads N) [OPTIONS]

  --simulate    One thread, in an order that the seed decides
  --threads N   Real threads, from 2 to 64
  --seed S      The first seed (default 1)
  --seeds N     Stop after this many seeds
  --seconds T   Stop after this long (default 10, unless --seeds is given)
  --no-shrink   Name a failing seed without shrinking it
)";

constexpr std::array<option, 8> kOptions{{{"simulate", no_argument, nullptr, 'm'},
                                          {"threads", required_argument, nullptr, 't'},
                                          {"seed", required_argument, nullptr, 's'},
                                          {"seeds", required_argument, nullptr, 'n'},
                                          {"seconds", required_argument, nullptr, 'T'},
                                          {"no-shrink", no_argument, nullptr, 'k'},
                                          {"help", no_argument, nullptr, 'h'},
                                          {}}};

std::uint64_t number(std::string_view name, std::uint64_t least, std::uint64_t most) {
  const std::string_view text = optarg;
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || value < least || value > most)
    throw std::invalid_argument(
        fmt::format("--{} takes a whole number from {} to {}, not '{}'", name, least, most, text));
  return value;
}

// Nothing if only help is wanted.
std::optional<Campaign> parse(int count, char** arguments) {
  const Campaign limitless;
  Campaign campaign;
  bool simulates = false;
  for (int flag = 0; (flag = getopt_long(count, arguments, "h", kOptions.data(), nullptr)) != -1;) {
    if (flag == 'h') return std::nullopt;
    if (flag == '?') throw std::invalid_argument("see --help");
    if (flag == 'm') simulates = true;
    if (flag == 'k') campaign.shrinks = false;
    if (flag == 't') campaign.threads = static_cast<unsigned>(number("threads", 2, 64));
    if (flag == 's') campaign.first_seed = number("seed", 0, limitless.seeds);
    if (flag == 'n') campaign.seeds = number("seeds", 1, limitless.seeds);
    if (flag == 'T') campaign.seconds = number("seconds", 1, limitless.seconds);
  }
  if (optind < count) throw std::invalid_argument(fmt::format("'{}' is not an option", arguments[optind]));
  if (simulates == (campaign.threads > 0))
    throw std::invalid_argument("give either --simulate or --threads N");
  if (campaign.seeds == limitless.seeds && campaign.seconds == limitless.seconds) campaign.seconds = 10;
  return campaign;
}

}  // namespace
}  // namespace allot::stress

int main(int count, char** arguments) {
  // By line, so that a child that crashes has printed all that it got to.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    if (const auto campaign = allot::stress::parse(count, arguments))
      return allot::stress::run_campaign(*campaign) ? 0 : 1;
    fmt::print("{}", allot::stress::kUsage);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "allot-stress: {}\n", error.what());
    return 2;
  }
}
