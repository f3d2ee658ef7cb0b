package yarnbox;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateRequest;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.protocolrecords.FinishApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.KillApplicationRequest;
import org.apache.hadoop.yarn.api.protocolrecords.MoveApplicationAcrossQueuesRequest;
import org.apache.hadoop.yarn.api.protocolrecords.RegisterApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.SubmitApplicationRequest;
import org.apache.hadoop.yarn.api.protocolrecords.UpdateApplicationPriorityRequest;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.PreemptionMessage;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.ResourceBlacklistRequest;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.security.AMRMTokenIdentifier;
import org.apache.hadoop.yarn.server.resourcemanager.ApplicationMasterService;
import org.apache.hadoop.yarn.server.resourcemanager.ClientRMService;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEventType;
import org.apache.hadoop.yarn.util.Records;

/** What clients, the AM launcher and ApplicationMasters send. */
final class AppCalls {
  private final Cluster cluster;
  private final Wire wire;
  private final ClientRMService clients;
  private final ApplicationMasterService masters;
  private final Map<ApplicationAttemptId, Integer> responseIds = new HashMap<>();
  /** A client whose submission is refused keeps its id for the next one. */
  private int submitted;

  AppCalls(Cluster cluster, Wire wire) {
    this.cluster = cluster;
    this.wire = wire;
    clients = cluster.rm.getClientRMService();
    masters = cluster.rm.getApplicationMasterService();
  }

  void submit(JsonObject in) throws Exception {
    ResourceRequest am = ResourceRequest.newInstance(
        Priority.newInstance(0), ResourceRequest.ANY, wire.resource(in.get("AMSize")), 1);
    ApplicationSubmissionContext app = Records.newRecord(ApplicationSubmissionContext.class);
    app.setApplicationId(ApplicationId.newInstance(Machine.startMillis, submitted + 1));
    app.setQueue(Wire.optional(in.get("Queue")));
    app.setMaxAppAttempts(in.get("MaxAttempts").getAsInt());
    app.setAMContainerSpec(Records.newRecord(ContainerLaunchContext.class));
    app.setResource(am.getCapability());
    Hadoop2.mayLack(() -> {
      am.setNodeLabelExpression(Wire.label(in.get("AMLabel")));
      app.setNodeLabelExpression(Wire.label(in.get("Label")));
      app.setAMContainerResourceRequest(am);
    });
    if (!in.get("Priority").isJsonNull()) {
      app.setPriority(priority(in));
    }
    UserGroupInformation.createRemoteUser(in.get("User").getAsString()).doAs(
        (PrivilegedExceptionAction<?>) () -> clients.submitApplication(SubmitApplicationRequest.newInstance(app)));
    submitted++;
  }

  void kill(JsonObject in) throws Exception {
    clients.forceKillApplication(KillApplicationRequest.newInstance(Wire.app(in.get("App"))));
  }

  void move(JsonObject in) throws Exception {
    clients.moveApplicationAcrossQueues(
        MoveApplicationAcrossQueuesRequest.newInstance(Wire.app(in.get("App")), in.get("Queue").getAsString()));
  }

  void setPriority(JsonObject in) throws Exception {
    clients.updateApplicationPriority(
        UpdateApplicationPriorityRequest.newInstance(Wire.app(in.get("App")), priority(in)));
  }

  void launched(JsonObject in) {
    boolean failed = in.get("Failed").getAsBoolean();
    cluster.post(new RMAppAttemptEvent(Wire.attempt(in.get("Attempt")),
        failed ? RMAppAttemptEventType.LAUNCH_FAILED : RMAppAttemptEventType.LAUNCHED));
  }

  void register(JsonObject in, Facts reply) throws Exception {
    RegisterApplicationMasterRequest request = RegisterApplicationMasterRequest.newInstance("", 0, "");
    reply.put("maximum allocation",
        wire.text(asMaster(in, () -> masters.registerApplicationMaster(request)).getMaximumResourceCapability()));
  }

  void finish(JsonObject in) throws Exception {
    FinalApplicationStatus status = FinalApplicationStatus.values()[in.get("Status").getAsInt()];
    asMaster(in, () -> masters.finishApplicationMaster(FinishApplicationMasterRequest.newInstance(status, "", "")));
  }

  void allocate(JsonObject in, Facts reply) throws Exception {
    ApplicationAttemptId attempt = Wire.attempt(in.get("Attempt"));
    AllocateRequest request = AllocateRequest.newInstance(responseIds.getOrDefault(attempt, 0), 0,
        asks(in.get("Asks")),
        Wire.list(in.get("Releases"), Wire::container),
        ResourceBlacklistRequest.newInstance(
            Wire.list(in.get("BlacklistAdd"), JsonElement::getAsString),
            Wire.list(in.get("BlacklistRemove"), JsonElement::getAsString)));
    AllocateResponse response = asMaster(in, () -> masters.allocate(request));
    responseIds.put(attempt, response.getResponseId());

    reply.put("allocated", response.getAllocatedContainers().stream()
        .map(c -> Wire.text(c.getId()) + " at priority " + c.getPriority()).collect(Collectors.joining(", ")));
    reply.put("completed", Wire.sorted(response.getCompletedContainersStatuses(),
        c -> Wire.text(c.getContainerId()) + " exit " + c.getExitStatus()));
    reply.put("updated nodes", Wire.sorted(response.getUpdatedNodes(), n -> n.getNodeId() + " " + n.getNodeState()));
    PreemptionMessage preemption = response.getPreemptionMessage();
    if (preemption != null && preemption.getContract() != null) {
      reply.put("preempt", Wire.sorted(preemption.getContract().getContainers(), c -> Wire.text(c.getId())));
    }
    reply.put("headroom", wire.text(response.getAvailableResources()));
    reply.put("node count", response.getNumClusterNodes());
    Hadoop2.mayLack(() -> reply.put("priority", response.getApplicationPriority()));
  }

  private List<ResourceRequest> asks(JsonElement list) throws Exception {
    List<ResourceRequest> asks = new ArrayList<>();
    for (JsonObject in : Wire.list(list, JsonElement::getAsJsonObject)) {
      JsonObject key = in.getAsJsonObject("Key");
      ResourceRequest ask = ResourceRequest.newInstance(priority(key), in.get("Place").getAsString(),
          wire.resource(in.get("Size")), in.get("Count").getAsInt(), in.get("Relax").getAsBoolean());
      Hadoop2.mayLack(() -> {
        ask.setNodeLabelExpression(Wire.label(in.get("Label")));
        ask.setAllocationRequestId(key.get("RequestID").getAsLong());
      });
      asks.add(ask);
    }
    return asks;
  }

  private static Priority priority(JsonObject in) {
    return Priority.newInstance(in.get("Priority").getAsInt());
  }

  private static <T> T asMaster(JsonObject in, PrivilegedExceptionAction<T> call) throws Exception {
    ApplicationAttemptId attempt = Wire.attempt(in.get("Attempt"));
    UserGroupInformation master = UserGroupInformation.createRemoteUser(attempt.toString());
    master.addTokenIdentifier(Hadoop2.RUNNING ? Hadoop2.token(attempt) : new AMRMTokenIdentifier(attempt, 0));
    return master.doAs(call);
  }
}
