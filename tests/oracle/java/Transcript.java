import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.*;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.metrics2.lib.MutableRate;
import org.apache.hadoop.yarn.api.records.*;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.*;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ResourceUsage;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.*;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.fica.*;
import org.apache.hadoop.yarn.util.resource.Resources;

/** Says what an event changed, by comparing YARN's state with what it was before. */
final class Transcript {
  private record Reservation(String app, RMContainer container) {}

  private final Cluster cluster;
  private final Map<String, Integer> granted = new HashMap<>();
  private final Set<ContainerId> seen = new HashSet<>();
  private Map<String, Reservation> reservations = new HashMap<>();
  private long rejectedCommits = rejectedCommits();

  Transcript(Cluster cluster) { this.cluster = cluster; }

  static ObjectNode record(String event) { return JsonNodeFactory.instance.objectNode().put("event", event); }

  List<ObjectNode> changes() throws Exception {
    List<ObjectNode> out = new ArrayList<>();
    endApplicationsWithoutMaster();
    cluster.containers.entrySet().removeIf(entry -> {
      if (!entry.getValue().completed()) return false;
      ObjectNode end = record("end").put("container", entry.getKey());
      if (entry.getValue().getContainerExitStatus() == ContainerExitStatus.PREEMPTED) end.put("preempted", true);
      return out.add(end);
    });
    Map<String, Reservation> current = new HashMap<>();
    for (var app : cluster.apps.entrySet()) {
      FiCaSchedulerApp attempt = cluster.attempt(app.getValue());
      if (attempt == null) continue;
      grants(app.getKey(), attempt, out);
      pinReservationOrder(attempt);
      attempt.getReservedContainers().forEach(
          c -> current.put(c.getReservedNode().getHost(), new Reservation(app.getKey(), c)));
      if (attempt.getReservedContainers().stream().anyMatch(c -> attempt.isPlaceBlacklisted(c.getReservedNode().getHost()))) {
        out.add(record("fault").put("why", "YARN keeps a reservation on a blacklisted node"));
      }
    }
    reservations.forEach((node, old) -> {
      if (!old.equals(current.get(node))) out.add(record("unreserve").put("app", old.app).put("node", node));
    });
    current.forEach((node, made) -> {
      if (!made.equals(reservations.get(node))) {
        out.add(record("reserve").put("app", made.app).put("node", node)
            .set("resources", amounts(made.container.getReservedResource())));
      }
    });
    reservations = current;
    long rejected = rejectedCommits();
    if (rejected > rejectedCommits) out.add(record("fault").put("why", "YARN rejected its own proposal"));
    rejectedCommits = rejected;
    String imbalance = imbalance();
    if (imbalance == null) imbalance = leafImbalance();
    if (imbalance != null) out.add(record("fault").put("why", imbalance));
    return out;
  }

  /** What a refused event must leave as it was. */
  String queues() {
    Map<String, Object> queues = new TreeMap<>();
    cluster.scheduler.getCapacitySchedulerQueueManager().getQueues().forEach((path, queue) -> queues.put(path,
        List.of(queue.getState() == QueueState.RUNNING, queue.getEffectiveCapacity(""), queue.getMaximumAllocation())));
    return queues.toString();
  }

  /** Names a queue whose usage is not the sum of its containers and reservations. */
  private String imbalance() {
    Map<List<String>, Resource> held = new HashMap<>();
    for (FiCaSchedulerNode node : cluster.scheduler.getAllNodes()) {
      List<RMContainer> all = new ArrayList<>(node.getCopiedListOfRunningContainers());
      if (node.getReservedContainer() != null) all.add(node.getReservedContainer());
      for (RMContainer container : all) {
        FiCaSchedulerApp app = cluster.attempt(container.getApplicationAttemptId().getApplicationId());
        if (app == null) return "a container outlived its application";
        for (CSQueue queue = app.getCSLeafQueue(); queue != null; queue = queue.getParent()) {
          held.merge(List.of(queue.getQueuePath(), node.getPartition()), container.getAllocatedResource(), Resources::add);
        }
      }
    }
    for (CSQueue queue : cluster.scheduler.getCapacitySchedulerQueueManager().getQueues().values()) {
      for (String label : labels()) {
        Resource expected = held.getOrDefault(List.of(queue.getQueuePath(), label), Resources.none());
        if (!amounts(expected).equals(amounts(queue.getQueueResourceUsage().getUsed(label)))) {
          return "YARN's usage of " + queue.getQueuePath() + " is not the sum of its containers";
        }
      }
    }
    return null;
  }

  /** Names a leaf whose record of its users or reservations is not the sum of its applications'. */
  private String leafImbalance() {
    for (CSQueue queue : cluster.scheduler.getCapacitySchedulerQueueManager().getQueues().values()) {
      if (!(queue instanceof AbstractLeafQueue leaf)) continue;
      List<FiCaSchedulerApp> apps = cluster.apps.values().stream().map(cluster::attempt)
          .filter(app -> app != null && app.getCSLeafQueue() == leaf).toList();
      if (leaf.getApplications().stream().anyMatch(app -> !app.isRunnable() || leaf.getPendingApplications().contains(app))) {
        return "YARN offers nodes to an application that it has not activated";
      }
      Set<?> sharing = (Set<?>) field(leaf.getUsersManager(), "activeUsersSet");
      if (!sharing.containsAll(((Map<?, ?>) field(leaf.getUsersManager(), "usersApplications")).keySet())) {
        return "YARN has forgotten that a user is asking";
      }
      Set<String> users = new TreeSet<>(leaf.getUsersManager().getUsers().keySet());
      apps.forEach(app -> users.add(app.getUser()));
      for (String name : users) {
        List<FiCaSchedulerApp> own = apps.stream().filter(app -> app.getUser().equals(name)).toList();
        var user = leaf.getUser(name);
        if (own.stream().filter(FiCaSchedulerApp::isRunnable).count() != (user == null ? 0 : user.getTotalApplications())) {
          return "YARN has lost count of a user's applications";
        }
        for (String label : labels()) {
          Resource used = user == null ? Resources.none() : user.getUsed(label);
          if (!amounts(used).equals(amounts(Resources.add(sum(own, label, false), sum(own, label, true))))) {
            return "YARN's usage of a user is not the sum of its containers";
          }
        }
      }
      for (String label : labels()) {
        if (!amounts(leaf.getQueueResourceUsage().getReserved(label)).equals(amounts(sum(apps, label, true)))) {
          return "YARN's reserved amount of a queue is not the sum of its reservations";
        }
      }
    }
    return null;
  }

  private Resource sum(List<FiCaSchedulerApp> apps, String label, boolean reserved) {
    return apps.stream().flatMap(app -> (reserved ? app.getReservedContainers() : app.getLiveContainers()).stream())
        .filter(c -> cluster.scheduler.getNode(c.getNodeId()).getPartition().equals(label))
        .map(RMContainer::getAllocatedResource).reduce(Resources.none(), Resources::add);
  }

  private static long rejectedCommits() {
    return ((MutableRate) field(CapacitySchedulerMetrics.getMetrics(), "commitFailure")).lastStat().numSamples();
  }

  private static Object field(Object owner, String name) {
    try {
      return FieldUtils.readField(owner, name, true);
    } catch (IllegalAccessException e) {
      throw new Error(e);
    }
  }

  private Set<String> labels() {
    Set<String> labels = new TreeSet<>(cluster.manager.getRMContext().getNodeLabelManager().getClusterNodeLabelNames());
    labels.add("");
    return labels;
  }

  List<ObjectNode> report() {
    List<ObjectNode> out = new ArrayList<>();
    report(cluster.scheduler.getRootQueue(), labels(), out);
    cluster.apps.forEach((name, id) -> {
      FiCaSchedulerApp app = cluster.attempt(id);
      if (app == null) return;
      AbstractLeafQueue queue = app.getCSLeafQueue();
      out.add(record("app").put("app", name).put("queue", queue.getQueuePath())
          .put("active", queue.getApplications().contains(app)));
    });
    return out;
  }

  private void report(CSQueue queue, Set<String> labels, List<ObjectNode> out) {
    ResourceUsage usage = queue.getQueueResourceUsage();
    for (String label : labels) {
      ObjectNode row = record("queue").put("queue", queue.getQueuePath()).put("label", label);
      row.set("guaranteed", amounts(queue.getEffectiveCapacity(label)));
      row.set("maximum", amounts(queue.getEffectiveMaxCapacity(label)));
      row.set("used", amounts(usage.getUsed(label)));
      row.set("reserved", amounts(usage.getReserved(label)));
      row.set("pending", amounts(usage.getPending(label)));
      out.add(row);
      if (!(queue instanceof AbstractLeafQueue leaf)) continue;
      leaf.getUsersManager().getUsers().forEach((name, user) -> {
        ObjectNode used = amounts(user.getUsed(label));
        if (!used.isEmpty()) {
          out.add(record("user").put("queue", queue.getQueuePath()).put("label", label).put("user", name).set("used", used));
        }
      });
    }
    if (queue.getChildQueues() != null) queue.getChildQueues().forEach(child -> report(child, labels, out));
  }

  private void endApplicationsWithoutMaster() {
    cluster.containers.forEach((name, container) -> {
      ApplicationId id = container.getApplicationAttemptId().getApplicationId();
      if (container.isAMContainer() && container.completed() && cluster.attempt(id) != null) cluster.kill(id);
    });
  }

  private void grants(String app, FiCaSchedulerApp attempt, List<ObjectNode> out) {
    List<RMContainer> fresh = attempt.getLiveContainers().stream().filter(c -> seen.add(c.getContainerId()))
        .sorted(Comparator.comparing(RMContainer::getContainerId)).toList();
    if (fresh.stream().anyMatch(c -> c.getState() == RMContainerState.ALLOCATED)) {
      cluster.allocate(attempt, List.of(), List.of(), List.of());
    }
    for (RMContainer container : fresh) {
      attempt.containerLaunchedOnNode(container.getContainerId(), container.getNodeId());
      String name = app + "/" + granted.merge(app, 1, Integer::sum);
      cluster.containers.put(name, container);
      out.add(record("grant").put("container", name).put("node", container.getNodeId().getHost())
          .put("priority", container.getAllocatedPriority().getPriority())
          .set("resources", amounts(container.getAllocatedResource())));
    }
    cluster.manager.drain();
  }

  /** YARN gives up a reservation in hash order. Pin that accident to the node's name. */
  @SuppressWarnings("unchecked")
  private static void pinReservationOrder(FiCaSchedulerApp attempt) throws IllegalAccessException {
    var byAsk = (Map<Object, Map<NodeId, RMContainer>>) FieldUtils.readField(attempt, "reservedContainers", true);
    byAsk.replaceAll((ask, byNode) -> byNode instanceof TreeMap ? byNode : new TreeMap<>(byNode));
  }

  private static ObjectNode amounts(Resource resource) {
    ObjectNode amounts = JsonNodeFactory.instance.objectNode();
    for (ResourceInformation one : resource.getResources()) {
      if (one.getValue() != 0) amounts.put(one.getName(), one.getValue());
    }
    return amounts;
  }
}
