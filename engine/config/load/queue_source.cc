#include "engine/config/load/queue_source.h"

#include <fmt/format.h>

#include <set>

#include "engine/config/keys/text.h"
#include "engine/support/errors.h"

namespace allot {
namespace {

// The parent's own templates come first, then those with its last name as "*", then its last two, and so on.
Keys flexible_templates(const Keys& scheduler, const QueueConfig& parent, std::string_view kind) {
  std::vector<std::string_view> parts = split(parent.path, '.');
  const auto at_path = [&] {
    return scheduler.within(fmt::format("{}.auto-queue-creation-v2.{}", fmt::join(parts, "."), kind));
  };
  Keys templates = at_path();
  for (int wild = 1; wild <= parent.max_created_depth && wild < std::ssize(parts); ++wild) {
    parts[parts.size() - wild] = "*";
    templates = templates.backed_by(at_path());
  }
  return templates;
}

}  // namespace

QueueSource source_of(const Policy& policy, const Keys& scheduler, const QueueConfig* parent,
                      std::string_view name, Origin origin, bool leaf) {
  std::string path = parent == nullptr ? std::string(name) : fmt::format("{}.{}", parent->path, name);
  const Keys own = scheduler.within(path);
  QueueSource source{policy, parent, std::move(path),  origin, leaf, scheduler, own,
                     own,    own,    labels_under(own)};
  if (parent == nullptr) return source;
  if (origin == Origin::managed) {
    source.templates = scheduler.within(parent->path).within("leaf-queue-template");
    source.keys = source.templates.backed_by(own);
    source.labels = labels_under(source.templates);
  } else if (origin == Origin::flexible) {
    source.templates = flexible_templates(scheduler, *parent, leaf ? "leaf-template" : "parent-template")
                           .backed_by(flexible_templates(scheduler, *parent, "template"));
    source.keys = own.backed_by(source.templates);
    // YARN looks for labels in this one template, though any may then give their capacities.
    std::vector<std::string> labels =
        labels_under(scheduler.within(parent->path).within("auto-queue-creation-v2.template"));
    if (labels.size() > 1) source.labels = std::move(labels);
  }
  return source;
}

std::vector<std::string> labels_under(const Keys& queue) {
  std::vector<std::string> labels = queue.within("accessible-node-labels").first_parts();
  if (labels.empty() || !labels.front().empty()) labels.insert(labels.begin(), "");
  return labels;
}

Result<std::vector<std::string>> labels_anywhere(const Settings& settings) {
  constexpr std::string_view kMarker = ".accessible-node-labels.";
  std::set<std::string_view> labels{""};
  for (const Setting& setting : settings.all()) {
    const std::size_t marker = setting.key.find(kMarker);
    if (marker == std::string::npos || !setting.key.starts_with(kSchedulerPrefix)) continue;
    const std::string_view rest = std::string_view(setting.key).substr(marker + kMarker.size());
    if (rest.find('.') == std::string_view::npos) {
      return invalid("{}: a setting such as .capacity must follow the label", setting.where());
    }
    labels.insert(rest.substr(0, rest.find('.')));
    if (labels.size() > kMaxLabels + 1)
      return invalid("{}: more than {} labels", setting.where(), kMaxLabels);
  }
  return std::vector<std::string>(labels.begin(), labels.end());
}

}  // namespace allot
