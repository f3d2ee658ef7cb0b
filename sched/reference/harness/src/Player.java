package yarnbox;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.AllocationExpirationInfo;
import org.apache.hadoop.yarn.util.AbstractLivelinessMonitor;

/** Plays a stream of inputs on a fresh ResourceManager. The first answer is to its start-up. */
public final class Player implements UnaryOperator<JsonObject> {
  private final Path folder;

  private Cluster cluster;
  private Wire wire;
  private NodeCalls nodes;
  private AppCalls apps;
  private AdminCalls admin;
  private Facts known;
  /** Whether the stream only sets the stage for a benchmark. */
  private boolean timed;

  public Player(Path folder) {
    this.folder = folder;
  }

  @Override
  public JsonObject apply(JsonObject stream) {
    JsonObject result = new JsonObject();
    JsonArray answers = new JsonArray();
    result.add("Answers", answers);
    timed = stream.has("Heartbeats");
    long startMillis = stream.get("StartMillis").getAsLong();
    Machine.reset(startMillis);
    Machine.freeHashes = stream.get("FreeHashes").getAsBoolean();
    try {
      start(stream);
      answers.add(answer(new Facts(), true));
      for (JsonObject step : Wire.list(stream.get("Steps"), JsonElement::getAsJsonObject)) {
        Machine.nowMillis = startMillis + TimeUnit.NANOSECONDS.toMillis(step.get("Time").getAsLong());
        answers.add(play(step));
      }
      if (timed) {
        result.addProperty("Elapsed", Bench.time(cluster, wire, stream.get("Heartbeats").getAsInt()));
        result.add("Facts", Observer.observe(cluster, wire).since(new Facts()));
      }
    } catch (Exception | AssertionError | LinkageError e) {
      Facts end = new Facts();
      end.put(answers.size() == 0 ? "refused" : "halted", "yes");
      answers.add(explained(reply(end), e));
    }
    return result;
  }

  private void start(JsonObject stream) throws Exception {
    cluster = new Cluster(folder, Wire.settings(stream));
    wire = new Wire(Wire.list(stream.get("CustomResources"), JsonElement::getAsString));
    nodes = new NodeCalls(cluster, wire);
    apps = new AppCalls(cluster, wire);
    admin = new AdminCalls(cluster, wire);
    known = new Facts();
  }

  /** An exception in a call goes back to the caller. One in an event would end a real RM. */
  private JsonObject play(JsonObject step) throws Exception {
    Facts reply = new Facts();
    boolean settle = step.get("Settle").getAsBoolean();
    try {
      send(step, reply);
    } catch (YarnException | IOException | RuntimeException refusal) {
      reply.put("refused", "yes");
      return explained(answer(reply, settle), refusal);
    }
    return answer(reply, settle);
  }

  private void send(JsonObject step, Facts reply) throws Exception {
    JsonObject in = step.getAsJsonObject("Input");
    switch (step.get("Kind").getAsString()) {
      case "Register": nodes.register(step.get("Node").getAsInt(), in); break;
      case "Unregister": nodes.unregister(in); break;
      case "Heartbeat": nodes.heartbeat(in, reply); break;
      case "Submit": apps.submit(in); break;
      case "LaunchResult": apps.launched(in); break;
      case "RegisterAM": apps.register(in, reply); break;
      case "Allocate": apps.allocate(in, reply); break;
      case "FinishAM": apps.finish(in); break;
      case "KillApp": apps.kill(in); break;
      case "MoveApp": apps.move(in); break;
      case "SetPriority": apps.setPriority(in); break;
      case "AddLabel": admin.addLabel(in); break;
      case "Relabel": admin.relabel(in); break;
      case "Resize": admin.resize(in); break;
      case "RefreshNodes": admin.refreshNodes(in); break;
      case "RefreshQueues": admin.refreshQueues(in); break;
      case "HoldEvents": cluster.held = in.get("Hold").getAsBoolean(); break;
      case "ExpireNode":
        expire(wire.node(in), Private.<AbstractLivelinessMonitor<?>>field(cluster.rm, "nmLivelinessMonitor"));
        break;
      case "ExpireAM":
        expire(Wire.attempt(in.get("Attempt")), cluster.context.getAMLivelinessMonitor(),
            cluster.context.getAMFinishingMonitor());
        break;
      case "ExpireContainer":
        expire(new AllocationExpirationInfo(Wire.container(in.get("Container"))),
            cluster.context.getContainerAllocationExpirer());
        break;
      case "PollDecommissioning": Machine.fire("PollTimerTask"); break;
      case "SortNodes": Machine.fire("SortingThread"); break;
      case "PreemptionRound": Machine.fire("PolicyInvoker"); break;
      case "SetSwitches": break; // a release is what it is
      default: throw new AssertionError("Hadoop cannot be made to repeat " + step.get("Kind"));
    }
  }

  /** Does what a monitor's scan would do for one entry, provided that Hadoop too finds it overdue. */
  private static void expire(Object entry, AbstractLivelinessMonitor<?>... monitors)
      throws ReflectiveOperationException {
    for (AbstractLivelinessMonitor<?> monitor : monitors) {
      Map<Object, Long> lastSeen = Private.field(monitor, "running");
      long interval = Private.<Number>field(monitor, "expireInterval").longValue();
      if (lastSeen.containsKey(entry) && Machine.nowMillis > lastSeen.get(entry) + interval) {
        lastSeen.remove(entry);
        Private.call(monitor, "expire", entry);
        return;
      }
    }
    throw new IllegalStateException(entry + " is not overdue");
  }

  private JsonObject answer(Facts reply, boolean settle) throws Exception {
    JsonObject answer = reply(reply);
    if (settle) {
      cluster.drain();
    }
    if (settle && !timed) {
      Facts now = Observer.observe(cluster, wire);
      answer.add("Changes", now.since(known));
      known = now;
    }
    return answer;
  }

  private static JsonObject reply(Facts reply) {
    JsonObject answer = new JsonObject();
    answer.add("Reply", reply.since(new Facts()));
    return answer;
  }

  private static JsonObject explained(JsonObject answer, Throwable thrown) {
    Throwable cause = thrown;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    StackTraceElement[] trace = cause.getStackTrace();
    answer.addProperty("Why", cause + (trace.length == 0 ? "" : " at " + trace[0]));
    return answer;
  }
}
