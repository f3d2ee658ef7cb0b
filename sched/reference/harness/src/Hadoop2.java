package yarnbox;

import org.apache.hadoop.util.VersionInfo;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.security.AMRMTokenIdentifier;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.RMApp;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttempt;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.SchedulerAppReport;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CSQueue;

/**
 * Lets the harness, compiled for Hadoop 3, drive a release of Hadoop 2 far enough to replay its
 * bugs. Java links a call only when it is first made, so those that a release lacks can be skipped.
 */
final class Hadoop2 {
  static final boolean RUNNING = VersionInfo.getVersion().startsWith("2.");

  private Hadoop2() {}

  interface Calls {
    void make() throws Exception;
  }

  /** Makes calls that some releases of Hadoop 2 lack. */
  static void mayLack(Calls calls) throws Exception {
    try {
      calls.make();
    } catch (NoSuchMethodError | NoClassDefFoundError | NoSuchMethodException lacking) {
      if (!RUNNING) {
        throw lacking;
      }
    }
  }

  /** Tokens had no key id before 2.6. */
  static AMRMTokenIdentifier token(ApplicationAttemptId attempt) throws ReflectiveOperationException {
    try {
      return new AMRMTokenIdentifier(attempt, 0);
    } catch (NoSuchMethodError lacking) {
      return AMRMTokenIdentifier.class.getConstructor(ApplicationAttemptId.class).newInstance(attempt);
    }
  }

  /** Reads the state that has the same meaning there. hadoop2Facts in hadoop2.go lists it. */
  static Facts observe(Cluster cluster, Wire wire) throws Exception {
    Facts facts = new Facts();
    facts.put("cluster total", wire.text(Private.<Resource>field(cluster.scheduler, "clusterResource")));
    for (NodeId id : wire.nodes.values()) {
      Object node = Private.call(cluster.scheduler, "getNode", id);
      if (node != null) {
        facts.put("node " + id + " total", wire.text(Private.<Resource>call(node, "getTotalResource")));
        facts.put("node " + id + " used", wire.text(Private.<Resource>call(node, "getUsedResource")));
        facts.put("node " + id + " reservation", wire.reservation(Private.call(node, "getReservedContainer")));
      }
    }
    for (RMApp app : cluster.context.getRMApps().values()) {
      facts.put("app " + app.getApplicationId().getId() + " state", app.getState());
      RMAppAttempt attempt = app.getCurrentAppAttempt();
      SchedulerAppReport report = attempt == null ? null : cluster.scheduler.getSchedulerAppInfo(attempt.getAppAttemptId());
      if (report != null) {
        for (RMContainer container : report.getLiveContainers()) {
          facts.put("container " + Wire.text(container.getContainerId()), wire.placement(container));
        }
      }
    }
    for (CSQueue leaf : cluster.scheduler.getRootQueue().getChildQueues()) {
      String name = "queue " + leaf.getQueuePath();
      facts.put(name + " used", wire.text(leaf.getUsedResources()));
      mayLack(() -> cluster.context.getNodeLabelManager().getClusterNodeLabelNames().forEach(label ->
          facts.put(name + " [" + label + "] used", wire.text(leaf.getQueueResourceUsage().getUsed(label)))));
    }
    return facts;
  }
}
