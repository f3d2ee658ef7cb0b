package yarnbox;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.yarn.api.records.DecommissionType;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.NodeLabel;
import org.apache.hadoop.yarn.api.records.ResourceOption;
import org.apache.hadoop.yarn.server.api.protocolrecords.AddToClusterNodeLabelsRequest;
import org.apache.hadoop.yarn.server.api.protocolrecords.RefreshNodesRequest;
import org.apache.hadoop.yarn.server.api.protocolrecords.RefreshQueuesRequest;
import org.apache.hadoop.yarn.server.api.protocolrecords.ReplaceLabelsOnNodeRequest;
import org.apache.hadoop.yarn.server.api.protocolrecords.UpdateNodeResourceRequest;
import org.apache.hadoop.yarn.server.resourcemanager.AdminService;

/** What rmadmin sends. */
final class AdminCalls {
  private final Cluster cluster;
  private final Wire wire;
  private final AdminService admin;

  AdminCalls(Cluster cluster, Wire wire) throws ReflectiveOperationException {
    this.cluster = cluster;
    this.wire = wire;
    admin = Private.field(cluster.rm, "adminService");
  }

  void addLabel(JsonObject in) throws Exception {
    NodeLabel label = NodeLabel.newInstance(in.get("Name").getAsString(), in.get("Exclusive").getAsBoolean());
    admin.addToClusterNodeLabels(AddToClusterNodeLabelsRequest.newInstance(Collections.singletonList(label)));
  }

  /** Port 0 stands for every NodeManager on the host. */
  void relabel(JsonObject in) throws Exception {
    String label = Wire.optional(in.get("Label"));
    Set<String> labels = label == null ? Collections.emptySet() : Collections.singleton(label);
    NodeId host = NodeId.newInstance(in.get("Host").getAsString(), 0);
    admin.replaceLabelsOnNode(ReplaceLabelsOnNodeRequest.newInstance(Collections.singletonMap(host, labels)));
  }

  void resize(JsonObject in) throws Exception {
    ResourceOption size = ResourceOption.newInstance(
        wire.resource(in.get("Capability")), (int) timeout(in.get("OvercommitTimeout"), TimeUnit.MILLISECONDS));
    admin.updateNodeResource(UpdateNodeResourceRequest.newInstance(Collections.singletonMap(wire.node(in), size)));
  }

  void refreshNodes(JsonObject in) throws Exception {
    Map<String, Long> hosts = new HashMap<>();
    for (JsonObject entry : Wire.list(in.get("Excluded"), JsonElement::getAsJsonObject)) {
      hosts.put(entry.get("Host").getAsString(), timeout(entry.get("Timeout"), TimeUnit.SECONDS));
    }
    cluster.exclude(hosts);
    boolean graceful = in.get("Graceful").getAsBoolean();
    admin.refreshNodes(RefreshNodesRequest.newInstance(graceful ? DecommissionType.GRACEFUL : DecommissionType.NORMAL));
  }

  void refreshQueues(JsonObject in) throws Exception {
    cluster.configure(Wire.settings(in));
    admin.refreshQueues(RefreshQueuesRequest.newInstance());
  }

  private static long timeout(JsonElement nanos, TimeUnit unit) {
    return nanos.getAsLong() < 0 ? -1 : unit.convert(nanos.getAsLong(), TimeUnit.NANOSECONDS);
  }
}
