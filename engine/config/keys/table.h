#pragma once

// Every key that allot acts on. The parser takes its defaults from here, and so does the manual.

#include <array>
#include <string_view>

namespace allot {

inline constexpr std::string_view kSchedulerPrefix = "yarn.scheduler.capacity";

struct KeyInfo {
  // A first part in capitals stands for a prefix:
  //   CS     yarn.scheduler.capacity          QUEUE   CS.PATH, for any queue
  //   LEAF   CS.PATH, for a leaf              PARENT  CS.PATH, for a parent
  //   LABEL  QUEUE, or QUEUE.accessible-node-labels.NAME
  //   TYPE   yarn.resource-types.NAME
  // A "*" stands for a name.
  std::string_view name;
  std::string_view fallback;  // A value, or in (parentheses) where the value comes from.
  std::string_view meaning;

  [[nodiscard]] constexpr std::string_view scope() const {
    return name.front() <= 'Z' ? name.substr(0, name.find('.')) : "";
  }
  [[nodiscard]] constexpr std::string_view suffix() const {
    return scope().empty() ? name : name.substr(scope().size() + 1);
  }
};

// clang-format off
inline constexpr auto kKeys = std::to_array<KeyInfo>({
  {"yarn.scheduler.minimum-allocation-mb", "1024", "Memory is rounded up to a multiple of this"},
  {"yarn.scheduler.minimum-allocation-vcores", "1", "Cores are rounded up to a multiple of this"},
  {"yarn.scheduler.maximum-allocation-mb", "8192", "The most memory in one container"},
  {"yarn.scheduler.maximum-allocation-vcores", "4", "The most cores in one container"},
  {"yarn.resource-types", "", "Resource types besides `memory-mb` and `vcores`"},
  {"yarn.acl.enable", "false", "Whether access lists are checked"},
  {"yarn.cluster.max-application-priority", "0", "Higher application priorities are lowered to this"},
  {"yarn.node-labels.exclusive-enforced-partitions", "", "Labels that only an application submitted with that label may use"},
  {"yarn.scheduler.queue-placement-rules", "user-group", "`user-group` or `app-name`. Either turns on all mapping rules"},
  {"yarn.scheduler.queue-placement-rules.app-name", "", "Legacy mapping rules by application name: `NAME:QUEUE,...`"},
  {"yarn.nm.liveness-monitor.expiry-interval-ms", "(never)", "A node that is silent for this long is removed"},
  {"yarn.am.liveness-monitor.expiry-interval-ms", "(never)", "An application that is silent for this long ends"},
  {"yarn.resourcemanager.rm.container-allocation.expiry-interval-ms", "(never)", "A grant that is unclaimed for this long ends"},
  {"yarn.resourcemanager.monitor.capacity.queue-management.monitoring-interval", "1500", "Milliseconds between a managed parent's reviews of its leaves"},

  {"TYPE.units", "", "The unit that amounts count, such as `Mi` or `G`"},
  {"TYPE.type", "COUNTABLE", "The only kind there is"},
  {"TYPE.minimum-allocation", "0", "The rounding step. For memory and cores it replaces the key above"},
  {"TYPE.maximum-allocation", "(no limit)", "The most in one container. For memory and cores it replaces the key above"},

  {"CS.resource-calculator", "org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator", "This counts memory alone. `DominantResourceCalculator`, in the same package, counts every type"},
  {"CS.legacy-queue-mode.enabled", "true", "`false` allows percent, weight and amount to be mixed"},
  {"CS.maximum-applications", "10000", "Applications in the cluster. Leaves divide it by capacity"},
  {"CS.global-queue-max-application", "-1", "If positive, each leaf's limit in place of that division"},
  {"CS.maximum-am-resource-percent", "0.1", "The fraction of a leaf that application masters may hold"},
  {"CS.minimum-user-limit-percent", "100", "The default for leaves"},
  {"CS.user-limit-factor", "1", "The default for leaves"},
  {"CS.max-parallel-apps", "(no limit)", "The default for queues"},
  {"CS.user.max-parallel-apps", "(no limit)", "Running applications of one user. Others wait"},
  {"CS.user.*.max-parallel-apps", "(the key above)", "The same, for the named user"},
  {"CS.per-node-heartbeat.multiple-assignments-enabled", "true", "Whether a heartbeat may make more than one grant"},
  {"CS.per-node-heartbeat.maximum-container-assignments", "100", "Grants in one heartbeat. -1 is no limit"},
  {"CS.per-node-heartbeat.maximum-offswitch-assignments", "1", "Grants in one heartbeat that are neither node-local nor rack-local"},
  {"CS.reservations-continue-look-all-nodes", "true", "Whether a reservation may be given up for a node that has room"},
  {"CS.node-locality-delay", "40", "Offers to pass over before taking the rack. -1 ignores locality"},
  {"CS.rack-locality-additional-delay", "-1", "Further offers before taking any node. -1 derives it from the ask"},
  {"CS.rack-locality-full-reset", "true", "Whether a rack-local grant restarts the count of offers"},
  {"CS.mapping-rule-format", "legacy", "`legacy` or `json`"},
  {"CS.queue-mappings", "", "Legacy mapping rules: `u:USER:QUEUE` or `g:GROUP:QUEUE`, with commas between"},
  {"CS.mapping-rule-json", "", "JSON mapping rules"},
  {"CS.mapping-rule-json-file", "", "A local file of them, read if the key above is empty"},
  {"CS.queue-mappings-override.enable", "false", "Whether rules also apply to an application that names a queue"},
  {"CS.workflow-priority-mappings", "", "`WORKFLOW:QUEUE:PRIORITY`, with commas between"},
  {"CS.workflow-priority-mappings-override.enable", "false", "Whether those mappings apply"},
  {"CS.auto-queue-creation-v2.maximum-queue-depth", "2", "The default for parents"},
  {"CS.auto-queue-creation-v2.queue-expiration-time", "300", "Seconds for which a created queue may stay idle"},

  {"LABEL.capacity", "0", "The guarantee: `25`, `2w`, `[memory=4Gi,vcores=2]`, or outside legacy mode `[memory=50%,vcores=2w]`"},
  {"LABEL.maximum-capacity", "100", "The ceiling: percent of the parent's, or amounts. -1 is 100"},
  {"LABEL.maximum-am-resource-percent", "(the queue's, then the cluster's)", "For leaves. 1 in a leaf made by `auto-queue-creation-v2`"},

  {"QUEUE.queues", "", "The children's names"},
  {"QUEUE.state", "(the parent's)", "`RUNNING`, or `STOPPED` to refuse new applications"},
  {"QUEUE.priority", "0", "Rank among siblings under `priority-utilization`"},
  {"QUEUE.accessible-node-labels", "(the parent's)", "Labels that it may use: a list, `*`, or a space for none"},
  {"QUEUE.default-node-label-expression", "(the parent's, if it has the same labels)", "The label of asks that name none"},
  {"QUEUE.maximum-allocation", "", "Its largest container, as `memory-mb=8G,vcores=4`. A type left out is 0"},
  {"QUEUE.maximum-allocation-mb", "(the parent's)", "Read if the key above is empty"},
  {"QUEUE.maximum-allocation-vcores", "(the parent's)", "Likewise"},
  {"QUEUE.max-parallel-apps", "(the cluster's)", "Running applications. Others wait"},
  {"QUEUE.user-settings.*.weight", "(the parent's, or 1)", "Multiplies the named user's limit"},
  {"QUEUE.maximum-application-lifetime", "(the parent's, or no limit)", "Seconds. 0 is no limit"},
  {"QUEUE.default-application-lifetime", "(the parent's, or the maximum)", "Seconds, for an application that asks for no lifetime"},
  {"QUEUE.acl_submit_applications", "(`*` at root, else nobody)", "`USERS GROUPS`, each with commas between. A grant on any ancestor is enough"},
  {"QUEUE.acl_administer_queue", "(`*` at root, else nobody)", "Administrators may submit too"},
  {"QUEUE.reservable", "false", "Makes a childless queue the parent of `NAME-default`, which takes its applications"},
  {"QUEUE.auto-queue-creation-v2.enabled", "false", "Whether a submit may create queues below it"},
  {"QUEUE.auto-queue-creation-v2.queue-auto-removal.enable", "true", "Whether a created queue goes away when idle"},
  {"QUEUE.auto-create-child-queue.enabled", "false", "Makes it a managed parent, under which mapping rules may create leaves"},

  {"LEAF.ordering-policy", "fifo", "`fifo`, `fair`, `fifo-with-partitions` or `fifo-for-pending-apps`"},
  {"LEAF.ordering-policy.fair.enable-size-based-weight", "false", "Whether `fair` favours applications that want much"},
  {"LEAF.ordering-policy.exclusive-enforced-partitions", "", "Labels that `fifo-with-partitions` orders separately"},
  {"LEAF.minimum-user-limit-percent", "(the cluster's)", "The least share that an active user is held to"},
  {"LEAF.user-limit-factor", "(the cluster's)", "One user's most, in guarantees. -1 is no limit, and the default in a leaf made by `auto-queue-creation-v2`"},
  {"LEAF.maximum-applications", "(its part of the cluster's)", "Running and waiting applications. Others are refused"},
  {"LEAF.default-application-priority", "0", "For an application that names none"},
  {"LEAF.acl_application_max_priority", "*", "`[user=A group=B max_priority=2 default_priority=1]`, any number of times"},

  {"PARENT.ordering-policy", "(the parent's, or `utilization`)", "`utilization` or `priority-utilization`"},
  {"PARENT.allow-zero-capacity-sum", "false", "Whether the children's percentages may add up to 0"},
  {"PARENT.auto-queue-creation-v2.max-queues", "1000", "No child is created once it has this many"},
  {"PARENT.auto-queue-creation-v2.maximum-queue-depth", "(the cluster's)", "Levels that may be created below it"},
  {"PARENT.auto-create-child-queue.max-queues", "1000", "The same limit, for a managed parent"},
  {"PARENT.auto-create-child-queue.fail-on-exceeding-parent-capacity", "false", "Whether a leaf is refused once the capacity is given out"},
});
// clang-format on

// A row of the table, by name. A name that is not there does not compile.
class Key {
 public:
  consteval Key(const char* name) : info_(kKeys.data()) {  // NOLINT(google-explicit-constructor)
    while (info_->name != name) ++info_;
  }
  constexpr const KeyInfo* operator->() const { return info_; }

 private:
  const KeyInfo* info_;
};

}  // namespace allot
