package yarnbox;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Reads one stream of inputs a line and writes Hadoop's answers to it as one line, both in JSON.
 * The only argument is an empty folder for Hadoop's configuration files.
 */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws Exception {
    Path folder = Paths.get(args[0]);
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    PrintStream out = new PrintStream(System.out, true, "UTF-8");
    System.setOut(System.err);

    // Hadoop sizes static vectors by the resource types that it first sees, so each list of types
    // gets its own copy of the classes.
    Map<JsonElement, UnaryOperator<JsonObject>> players = new HashMap<>();
    for (String line; (line = in.readLine()) != null; ) {
      JsonObject request = JsonParser.parseString(line).getAsJsonObject();
      JsonElement types = request.getAsJsonObject("Settings").get("yarn.resource-types");
      if (!players.containsKey(types)) {
        players.put(types, newPlayer(folder));
      }
      UnaryOperator<JsonObject> player = players.get(types);
      Thread.currentThread().setContextClassLoader(player.getClass().getClassLoader());
      out.println(player.apply(request));
    }
    System.exit(0); // in case some release leaves a thread behind
  }

  @SuppressWarnings("unchecked")
  private static UnaryOperator<JsonObject> newPlayer(Path folder) throws Exception {
    Class<?> player = new Loader(folder).loadClass("yarnbox.Player");
    return (UnaryOperator<JsonObject>) player.getConstructor(Path.class).newInstance(folder);
  }
}
