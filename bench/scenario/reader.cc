#include "bench/scenario/reader.h"

#include <absl/strings/str_split.h>

#include <utility>

#include "bench/io/text_file.h"
#include "bench/scenario/fields.h"
#include "engine/support/errors.h"

namespace allot::bench {
namespace {

namespace fs = std::filesystem;
using std::string;
using std::chrono::milliseconds;

constexpr std::size_t kMaxLineBytes = std::size_t{16} << 20;

step::Configure read_configure(Fields& in, const fs::path& folder) {
  step::Configure configure;
  if (const auto files = in.find<Names>("files")) {
    auto& paths = configure.files.emplace();
    for (const string& file : *files) paths.push_back(folder / file);
  }
  configure.keys = in.get("set", configure.keys);
  return configure;
}

Action read_submit(Fields& in) {
  step::Submit submit{.app = in.get<string>("app"),
                      .user = in.get<string>("user"),
                      .queue = in.get("queue", step::Submit{}.queue),
                      .groups = in.find<Names>("groups"),
                      .priority = in.find<int>("priority"),
                      .label = in.find<string>("label"),
                      .master = in.find<Counts>("master"),
                      .lifetime = in.find<milliseconds>("lifetime"),
                      .workflow = in.get("workflow", string())};
  if (in.find<string>("reservation")) return step::Unsupported{"reservation plans"};
  return submit;
}

Action read_ask(Fields& in) {
  step::Ask ask{.app = in.get<string>("app"),
                .resources = in.get<Counts>("resources"),
                .count = in.get<std::int64_t>("count"),
                .key = {in.get("priority", AskKey{}.priority), in.get("id", AskKey{}.id)},
                .label = in.find<string>("label"),
                .hosts = in.get("hosts", Counts()),
                .racks = in.get("racks", Counts()),
                .relax = in.get("relax", true)};
  if (in.get("gang", false)) return step::Unsupported{"gangs"};
  return ask;
}

std::optional<Action> read_node_action(const string& op, Fields& in) {
  const auto node = [&] { return in.get<string>("node"); };
  if (op == "node") {
    return step::AddNode{node(), in.get<Counts>("resources"), in.get("rack", step::AddNode{}.rack),
                         in.get("label", string())};
  }
  if (op == "heartbeat") return step::Beat{node(), in.get("completed", Names())};
  if (op == "resize-node") return step::ResizeNode{node(), in.get<Counts>("resources")};
  if (op == "relabel") return step::RelabelNode{node(), in.get<string>("label")};
  if (op == "drain-node") return step::DrainNode{node(), in.get("draining", true)};
  if (op == "remove-node") return step::RemoveNode{node()};
  return std::nullopt;
}

std::optional<Action> read_app_action(const string& op, Fields& in) {
  const auto app = [&] { return in.get<string>("app"); };
  if (op == "submit") return read_submit(in);
  if (op == "ask") return read_ask(in);
  if (op == "blacklist") return step::Blacklist{app(), in.get("add", Names()), in.get("remove", Names())};
  if (op == "move") return step::Move{app(), in.get<string>("queue")};
  if (op == "set-priority") return step::SetPriority{app(), in.get<int>("priority")};
  if (op == "new-attempt") return step::NewAttempt{app(), in.get("keep-containers", false)};
  if (op == "finish") return step::Finish{app()};
  if (op == "release") return step::Release{in.get<string>("container")};
  return std::nullopt;
}

std::optional<Action> read_action(const string& op, Fields& in, const fs::path& folder) {
  if (op == "config" || op == "reload") return read_configure(in, folder);
  if (op == "label") return step::AddLabel{in.get<string>("label"), in.get("exclusive", true)};
  if (op == "wait") return step::Wait{in.get<milliseconds>("ms")};
  if (op == "restart") return step::Restart{};
  if (op == "report") return step::Report{};
  if (op == "plan") return step::Unsupported{"reservation plans"};
  if (auto action = read_node_action(op, in)) return action;
  return read_app_action(op, in);
}

Result<Fields::Json> parse_object(std::string_view line) {
  if (line.size() > kMaxLineBytes) return invalid("the line is longer than 16 MiB");
  try {
    Fields::Json json = Fields::Json::parse(line);
    if (!json.is_object()) return invalid("each line must be one JSON object");
    return json;
  } catch (const Fields::Json::exception& error) {
    // The library's own position says "line 1", which would mislead.
    const std::string_view what = error.what();
    const std::size_t column = what.find("column");
    return invalid("each line must be one JSON object: {:.300}",
                   what.substr(column == what.npos ? 0 : column));
  }
}

Status add_line(std::string_view line, std::size_t number, const fs::path& folder, Scenario& scenario) {
  const auto json = parse_object(line);
  ALLOT_TRY(json);
  Fields in(*json);
  const auto op = in.get<string>("op");
  std::optional<Action> action = read_action(op, in, folder);
  ALLOT_TRY(in.status());
  if (!action) return invalid("there is no event \"{}\"", op);
  if (scenario.steps.empty() != (op == "config"))
    return invalid("the first event, and no other, must be \"config\"");
  if (!std::holds_alternative<step::Unsupported>(*action)) {
    for (const string& name : in.unread()) {
      scenario.warnings.push_back(
          fmt::format("{}:{}: \"{}\" has no field \"{}\"", scenario.name, number, op, name));
    }
  }
  scenario.steps.push_back({number, *std::move(action)});
  return {};
}

}  // namespace

Result<Scenario> parse_scenario(std::string_view text, const fs::path& file) {
  Scenario scenario{.name = file.string()};
  const fs::path folder = file.parent_path();
  std::size_t number = 0;
  for (const absl::string_view piece : absl::StrSplit(absl::string_view(text.data(), text.size()), '\n')) {
    const std::string_view line(piece.data(), piece.size());
    ++number;
    if (line.find_first_not_of(" \t\r") == line.npos) continue;
    const Status added = add_line(line, number, folder, scenario);
    if (!added) return invalid("{}:{}: {}", scenario.name, number, added.error().message);
  }
  if (scenario.steps.empty()) return invalid("{}: holds no events", scenario.name);
  scenario.config_line = scenario.steps.front().line;
  scenario.config = std::get<step::Configure>(std::move(scenario.steps.front().action));
  scenario.steps.erase(scenario.steps.begin());
  return scenario;
}

Result<Scenario> read_scenario(const fs::path& file) {
  const auto text = read_text_file(file);
  ALLOT_TRY(text);
  return parse_scenario(*text, file);
}

}  // namespace allot::bench
