package yarnbox;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.NodeUpdateSchedulerEvent;

/** The timed part of a workload. beat in workload.go is its twin. */
final class Bench {
  private Bench() {}

  /**
   * Gives node updates straight to the scheduler, node after node, and sorts the nodes before each
   * round. Returns the nanoseconds of this thread alone, so that neither the garbage collector nor
   * a busy machine counts against Hadoop.
   */
  static long time(Cluster cluster, Wire wire, int heartbeats) {
    NodeUpdateSchedulerEvent[] updates = new NodeUpdateSchedulerEvent[wire.nodes.size()];
    wire.nodes.forEach((i, id) -> updates[i] = new NodeUpdateSchedulerEvent(cluster.context.getRMNodes().get(id)));
    boolean sorted = cluster.scheduler.getConfiguration().getMultiNodePlacementEnabled();
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long start = threads.getCurrentThreadCpuTime();
    for (int i = 0; i < heartbeats; i++) {
      if (sorted && i % updates.length == 0) {
        Machine.fire("SortingThread");
      }
      Machine.rounds = 0;
      cluster.scheduler.handle(updates[i % updates.length]);
    }
    return threads.getCurrentThreadCpuTime() - start;
  }
}
