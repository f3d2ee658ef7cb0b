package yarnbox;

import com.google.gson.JsonObject;
import java.util.HashMap;
import java.util.Map;

/** Named values to compare. An empty value and a missing one are the same. */
final class Facts {
  private final Map<String, String> values = new HashMap<>();

  void put(String name, Object value) {
    if (value != null && !value.toString().isEmpty()) {
      values.put(name, value.toString());
    }
  }

  /** The values that differ from the earlier ones, with "" for those that are gone. */
  JsonObject since(Facts earlier) {
    JsonObject changes = new JsonObject();
    values.forEach((name, value) -> {
      if (!value.equals(earlier.values.get(name))) {
        changes.addProperty(name, value);
      }
    });
    earlier.values.keySet().stream().filter(name -> !values.containsKey(name))
        .forEach(name -> changes.addProperty(name, ""));
    return changes;
  }
}
