package yarnbox;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.ResourceUsage;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSQueue;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.UsersManager;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.fica.FiCaSchedulerApp;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.common.fica.FiCaSchedulerNode;

/** Reads the state that is compared, through getters that change nothing. facts.go is its twin. */
final class Observer {
  private final Cluster cluster;
  private final Wire wire;
  private final Facts facts = new Facts();
  private final Set<String> partitions;

  private Observer(Cluster cluster, Wire wire) {
    this.cluster = cluster;
    this.wire = wire;
    partitions = new HashSet<>(cluster.context.getNodeLabelManager().getClusterNodeLabelNames());
    partitions.add("");
  }

  static Facts observe(Cluster cluster, Wire wire) throws Exception {
    if (Hadoop2.RUNNING) {
      return Hadoop2.observe(cluster, wire);
    }
    Observer observer = new Observer(cluster, wire);
    observer.totals();
    cluster.context.getInactiveRMNodes().values().forEach(observer::node);
    cluster.context.getRMNodes().values().forEach(observer::node);
    cluster.scheduler.getNodeTracker().getAllNodes().forEach(observer::node);
    cluster.context.getRMApps().values().forEach(observer::app);
    observer.queue(cluster.scheduler.getRootQueue());
    return observer.facts;
  }

  private void totals() {
    Resource total = cluster.scheduler.getClusterResource();
    put("cluster total", total);
    facts.put("rejected proposals", Machine.rejectedProposals);
    for (String label : partitions) {
      put("partition" + in(label) + " total", cluster.context.getNodeLabelManager().getResourceByLabel(label, total));
    }
  }

  private void node(RMNode node) {
    facts.put("node " + node.getNodeID() + " state", node.getState());
  }

  private void node(FiCaSchedulerNode node) {
    String name = "node " + node.getNodeID();
    put(name + " total", node.getTotalResource());
    put(name + " used", node.getAllocatedResource());
    facts.put(name + " label", node.getPartition());
    facts.put(name + " reservation", wire.reservation(node.getReservedContainer()));
  }

  private void app(RMApp app) {
    String name = "app " + app.getApplicationId().getId();
    facts.put(name + " state", app.getState());
    for (RMAppAttempt attempt : app.getAppAttempts().values()) {
      facts.put(name + " attempt " + attempt.getAppAttemptId().getAttemptId(), attempt.getAppAttemptState());
    }
  }

  private void queue(CSQueue queue) throws ReflectiveOperationException {
    String name = "queue " + queue.getQueuePath();
    facts.put(name + " state", queue.getState());
    facts.put(name + " apps", queue.getNumApplications());
    ResourceUsage usage = queue.getQueueResourceUsage();
    for (String label : partitions) {
      put(name + in(label) + " guarantee", queue.getQueueResourceQuotas().getEffectiveMinResource(label));
      put(name + in(label) + " maximum", queue.getQueueResourceQuotas().getEffectiveMaxResource(label));
      put(name + in(label) + " used", usage.getUsed(label));
      put(name + in(label) + " pending", usage.getPending(label));
    }
    if (queue.getChildQueues() == null) {
      leaf(name, queue);
      return;
    }
    for (CSQueue child : queue.getChildQueues()) {
      queue(child);
    }
  }

  /** The class of leaves has changed its name between releases, so its members are found by name. */
  private void leaf(String name, CSQueue leaf) throws ReflectiveOperationException {
    facts.put(name + " max apps", Private.field(leaf, "maxApplications"));
    for (String label : partitions) {
      put(name + in(label) + " AM used", leaf.getQueueResourceUsage().getAMUsed(label));
      put(name + in(label) + " AM limit", leaf.getQueueResourceUsage().getAMLimit(label));
      ((UsersManager) leaf.getAbstractUsersManager()).getUsers().forEach((user, account) -> {
        put(name + in(label) + " user " + user + " used", account.getUsed(label));
        put(name + in(label) + " user " + user + " AM used", account.getConsumedAMResources(label));
      });
    }
    for (FiCaSchedulerApp app : Private.<Collection<FiCaSchedulerApp>>call(leaf, "getPendingApplications")) {
      attempt(app, leaf, "waiting");
    }
    for (FiCaSchedulerApp app : Private.<Collection<FiCaSchedulerApp>>call(leaf, "getApplications")) {
      attempt(app, leaf, "active");
    }
  }

  /** What an ended or moved attempt has left behind in a leaf shows in its count of apps and its AM usage. */
  private void attempt(FiCaSchedulerApp app, CSQueue leaf, String stage) {
    if (app.isStopped() || app.getQueue() != leaf) {
      return;
    }
    String name = "app " + app.getApplicationId().getId();
    facts.put(name + " place", stage + " in " + leaf.getQueuePath() + " at priority " + app.getPriority());
    ResourceUsage usage = app.getAppAttemptResourceUsage();
    for (String label : partitions) {
      put(name + in(label) + " used", usage.getUsed(label));
      put(name + in(label) + " reserved", usage.getReserved(label));
      put(name + in(label) + " pending", usage.getPending(label));
    }
    for (RMContainer container : app.getLiveContainers()) {
      facts.put("container " + Wire.text(container.getContainerId()), wire.placement(container));
    }
  }

  private void put(String name, Resource amount) {
    facts.put(name, wire.text(amount));
  }

  private static String in(String label) {
    return label.isEmpty() ? "" : " [" + label + "]";
  }
}
