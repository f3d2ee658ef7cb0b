package yarnbox;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainer;

/** Turns the Go side's values into Hadoop's records, and records into the text that is compared. */
final class Wire {
  /** The nodes by the numbers that the stream gives them. */
  final Map<Integer, NodeId> nodes = new HashMap<>();

  private final List<String> customTypes;

  Wire(List<String> customTypes) {
    this.customTypes = customTypes;
  }

  NodeId node(JsonObject in) {
    return nodes.get(in.get("Node").getAsInt());
  }

  Resource resource(JsonElement vector) {
    JsonObject amounts = vector.getAsJsonObject();
    Resource resource = Resource.newInstance(amounts.get("MemoryMB").getAsInt(), amounts.get("VCores").getAsInt());
    for (int i = 0; i < customTypes.size(); i++) {
      resource.setResourceValue(customTypes.get(i), amounts.get("Custom" + (i + 1)).getAsLong());
    }
    return resource;
  }

  static ApplicationId app(JsonElement number) {
    return ApplicationId.newInstance(Machine.startMillis, number.getAsInt());
  }

  static ApplicationAttemptId attempt(JsonElement id) {
    JsonObject parts = id.getAsJsonObject();
    return ApplicationAttemptId.newInstance(app(parts.get("App")), parts.get("Attempt").getAsInt());
  }

  static ContainerId container(JsonElement id) {
    return ContainerId.newInstance(attempt(id), id.getAsJsonObject().get("Seq").getAsInt());
  }

  /** Go writes an empty list as null. */
  static <T> List<T> list(JsonElement array, Function<JsonElement, T> convert) {
    List<T> items = new ArrayList<>();
    if (array.isJsonArray()) {
      array.getAsJsonArray().forEach(item -> items.add(convert.apply(item)));
    }
    return items;
  }

  static Map<String, String> settings(JsonObject in) {
    Map<String, String> settings = new LinkedHashMap<>();
    in.getAsJsonObject("Settings").entrySet().forEach(e -> settings.put(e.getKey(), e.getValue().getAsString()));
    return settings;
  }

  /** Go writes an unset name as the empty string. */
  static String optional(JsonElement name) {
    return name.isJsonNull() || name.getAsString().isEmpty() ? null : name.getAsString();
  }

  /** A label that a job asks for: "-" is none, and null takes the default. */
  static String label(JsonElement name) {
    return "-".equals(optional(name)) ? "" : optional(name);
  }

  /** The amounts between slashes, without the zeros at the end: nothing at all is "". */
  String text(Resource resource) {
    long[] amounts = new long[2 + customTypes.size()];
    amounts[0] = Hadoop2.RUNNING ? resource.getMemory() : resource.getMemorySize();
    amounts[1] = resource.getVirtualCores();
    for (int i = 0; i < customTypes.size(); i++) {
      amounts[2 + i] = resource.getResourceValue(customTypes.get(i));
    }
    String text = "";
    for (int i = amounts.length - 1; i >= 0; i--) {
      if (!text.isEmpty()) {
        text = amounts[i] + "/" + text;
      } else if (amounts[i] != 0) {
        text = Long.toString(amounts[i]);
      }
    }
    return text;
  }

  String reservation(RMContainer held) {
    return held == null ? "" : text(held.getContainerId()) + " " + text(held.getContainer().getResource());
  }

  String placement(RMContainer live) {
    return live.getState() + " " + text(live.getContainer().getResource()) + " on " + live.getContainer().getNodeId();
  }

  static String text(ContainerId id) {
    ApplicationAttemptId attempt = id.getApplicationAttemptId();
    return attempt.getApplicationId().getId() + "." + attempt.getAttemptId() + "." + id.getId();
  }

  /** The texts in alphabetical order, for lists whose own order comes from a hash. */
  static <T> String sorted(Collection<T> items, Function<T, String> text) {
    return items == null ? "" : items.stream().map(text).sorted().collect(Collectors.joining(", "));
  }
}
