#include "tests/actors/api/host.h"

#include <algorithm>

namespace allot::api_test {

Config config_with(const Keys& more) {
  Keys keys{{"root.queues", "a,b"},
            {"root.a.capacity", "25"},
            {"root.b.capacity", "75"},
            {"user-limit-factor", "-1"},
            {"maximum-am-resource-percent", "1"},
            {"per-node-heartbeat.maximum-offswitch-assignments", "100"},
            {"yarn.scheduler.maximum-allocation-vcores", "8"}};
  keys.insert(keys.end(), more.begin(), more.end());
  Config config;
  for (const auto& [name, value] : keys) {
    const std::string key = name;
    config.set(key.starts_with("yarn.") ? key : "yarn.scheduler.capacity." + key, value);
  }
  return config;
}

void must(const Status& status) {
  if (!status) throw std::runtime_error(status.error().message);
}

testing::AssertionResult refused(const Status& status, ErrorCode code, std::string_view cause) {
  if (status) return testing::AssertionFailure() << "it was accepted";
  const Error& error = status.error();
  return testing::AssertionResult(error.code == code && error.message.find(cause) != std::string::npos)
         << "code " << static_cast<int>(error.code) << ": " << error.message;
}

void Host::start(const Keys& more, Options options) {
  options.threads = 0;
  options.workers = GetParam();
  options.seed = options.seed.value_or(1);
  scheduler_.emplace(must(Scheduler::create(config_with(more), options)));
}

void Host::TearDown() {
  if (scheduler_) must(scheduler_->audit());
}

NodeId Host::add_node(const char* name, std::int64_t gigabytes, const char* label) {
  return must(scheduler().add_node({.name = name, .resources = gb(gigabytes), .label = label}));
}

AppId Host::submit(const char* queue, const char* user) {
  return must(scheduler().submit({.user = user, .queue = queue}));
}

AppId Host::submit_with_master(const char* queue, const char* user) {
  return must(scheduler().submit({.user = user, .queue = queue, .master = gb(1)}));
}

void Host::ask(AppId app, std::int64_t count, std::int64_t gigabytes) {
  must(scheduler().ask({app, {gigabytes * kGb, 1}, count}));
}

Events Host::events(unsigned stream) {
  scheduler().settle();
  Events drained;
  scheduler().drain(drained.all, stream);
  return drained;
}

Events Host::beat(const Heartbeat& heartbeat) {
  events();
  must(scheduler().heartbeat(heartbeat));
  return events();
}

Refs Host::run(AppId app, NodeId node, std::int64_t count) {
  ask(app, count);
  const Events result = beat(node);
  if (std::ssize(result.grants()) != count) throw std::runtime_error("the heartbeat gave " + result.story());
  return result.grants();
}

Events Host::advance(std::chrono::milliseconds now) {
  events();
  scheduler().advance(now);
  return events();
}

QueueReport Host::queue(std::string_view path) {
  scheduler().settle();
  for (const QueueReport& found : scheduler().queues()) {
    if (found.path == path) return found;
  }
  throw std::runtime_error("no report on " + std::string(path));
}

AppReport Host::report(AppId app) {
  scheduler().settle();
  return must(scheduler().app(app));
}

NodeReport Host::report(NodeId node) {
  scheduler().settle();
  for (const NodeReport& found : scheduler().nodes()) {
    if (found.id == node) return found;
  }
  throw std::runtime_error("no report on the node");
}

std::string Host::queue_paths() {
  std::vector<std::string> paths;
  for (const QueueReport& found : scheduler().queues()) paths.push_back(found.path);
  std::ranges::sort(paths);
  std::string joined;
  for (const std::string& path : paths) joined += (joined.empty() ? "" : " ") + path;
  return joined;
}

}  // namespace allot::api_test
