package yarnbox;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerState;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.api.protocolrecords.NMContainerStatus;
import org.apache.hadoop.yarn.server.api.protocolrecords.NodeHeartbeatRequest;
import org.apache.hadoop.yarn.server.api.protocolrecords.RegisterNodeManagerRequest;
import org.apache.hadoop.yarn.server.api.protocolrecords.UnRegisterNodeManagerRequest;
import org.apache.hadoop.yarn.server.api.records.NodeAction;
import org.apache.hadoop.yarn.server.api.records.NodeHealthStatus;
import org.apache.hadoop.yarn.server.api.records.NodeStatus;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceTrackerService;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNode;
import org.apache.hadoop.yarn.util.Records;

/** What NodeManagers send. Some of these records were interfaces in Hadoop 2, so their methods are called by name. */
final class NodeCalls {
  private final Cluster cluster;
  private final Wire wire;
  private final ResourceTrackerService tracker;

  NodeCalls(Cluster cluster, Wire wire) {
    this.cluster = cluster;
    this.wire = wire;
    tracker = cluster.rm.getResourceTrackerService();
  }

  void register(int number, JsonObject in) throws Exception {
    NodeId node = NodeId.newInstance(in.get("Host").getAsString(), in.get("Port").getAsInt());
    Machine.racks.put(node.getHost(), in.get("Rack").getAsString());
    RegisterNodeManagerRequest request = Records.newRecord(RegisterNodeManagerRequest.class);
    Private.call(request, "setNodeId", node);
    Private.call(request, "setHttpPort", in.get("HTTPPort").getAsInt());
    Private.call(request, "setResource", wire.resource(in.get("Capability")));
    Hadoop2.mayLack(() -> {
      Private.call(request, "setRunningApplications", Wire.list(in.get("Apps"), Wire::app));
      List<NMContainerStatus> containers = new ArrayList<>();
      for (ContainerStatus status : statuses(in)) {
        containers.add(recovered(status));
      }
      Private.call(request, "setContainerStatuses", containers);
    });
    if (!in.get("Healthy").getAsBoolean()) {
      Private.call(request, "setNodeStatus", status(node, in)); // since 3.4
    }
    Object response = tracker.registerNodeManager(request);
    if (Private.call(response, "getNodeAction") != NodeAction.NORMAL) {
      throw new YarnException(Private.<String>call(response, "getDiagnosticsMessage"));
    }
    wire.nodes.put(number, node);
  }

  /** A supervised NodeManager stops without a word. */
  void unregister(JsonObject in) throws Exception {
    if (!in.get("Supervised").getAsBoolean()) {
      tracker.unRegisterNodeManager(UnRegisterNodeManagerRequest.newInstance(wire.node(in)));
    }
  }

  void heartbeat(JsonObject in, Facts reply) throws Exception {
    NodeId node = wire.node(in);
    NodeStatus status = status(node, in);
    RMNode known = cluster.context.getRMNodes().get(node);
    int expected = known == null ? 0 : Private.call(known.getLastNodeHeartBeatResponse(), "getResponseId");
    Private.call(status, "setResponseId", in.get("OutOfStep").getAsBoolean() ? expected + 2 : expected);
    NodeHeartbeatRequest request = Records.newRecord(NodeHeartbeatRequest.class);
    Private.call(request, "setNodeStatus", status);
    Private.call(request, "setLastKnownContainerTokenMasterKey",
        cluster.context.getContainerTokenSecretManager().getCurrentKey());
    Private.call(request, "setLastKnownNMTokenMasterKey",
        cluster.context.getNMTokenSecretManager().getCurrentKey());

    Object response = tracker.nodeHeartbeat(request);
    NodeAction action = Private.call(response, "getNodeAction");
    reply.put("action", action == NodeAction.NORMAL ? "" : action);
    reply.put("kill", Wire.<ContainerId>sorted(Private.call(response, "getContainersToCleanup"), Wire::text));
    reply.put("finished apps",
        Wire.<ApplicationId>sorted(Private.call(response, "getApplicationsToCleanup"), app -> "" + app.getId()));
    Hadoop2.mayLack(() -> {
      Resource resized = Private.call(response, "getResource");
      reply.put("capability", resized == null ? "" : wire.text(resized));
    });
  }

  private static List<ContainerStatus> statuses(JsonObject in) {
    List<ContainerStatus> containers = Wire.list(in.get("Running"), NodeCalls::running);
    containers.addAll(Wire.list(in.get("Completed"), NodeCalls::completed));
    return containers;
  }

  private static NodeStatus status(NodeId node, JsonObject in) throws Exception {
    NodeStatus status = Records.newRecord(NodeStatus.class);
    Private.call(status, "setNodeId", node);
    Private.call(status, "setContainersStatuses", statuses(in));
    Private.call(status, "setKeepAliveApplications", Collections.emptyList());
    Private.call(status, "setNodeHealthStatus",
        NodeHealthStatus.newInstance(in.get("Healthy").getAsBoolean(), "", Machine.nowMillis));
    return status;
  }

  private static ContainerStatus running(JsonElement id) {
    return status(Wire.container(id), ContainerState.RUNNING, 0);
  }

  private static ContainerStatus completed(JsonElement status) {
    JsonObject ended = status.getAsJsonObject();
    return status(Wire.container(ended.get("ID")), ContainerState.COMPLETE, ended.get("Exit").getAsInt());
  }

  /** The RM sums the sizes in statuses only for its metrics. */
  private static ContainerStatus status(ContainerId id, ContainerState state, int exit) {
    ContainerStatus status = ContainerStatus.newInstance(id, state, "", exit);
    if (!Hadoop2.RUNNING) {
      status.setCapability(Resource.newInstance(0, 0));
    }
    return status;
  }

  private NMContainerStatus recovered(ContainerStatus status) {
    RMContainer known = cluster.scheduler.getRMContainer(status.getContainerId());
    Resource size = known == null ? status.getCapability() : known.getContainer().getResource();
    return NMContainerStatus.newInstance(status.getContainerId(), 0, status.getState(), size, "",
        status.getExitStatus(), Priority.newInstance(0), Machine.nowMillis);
  }
}
