package yarnbox;

import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.metrics2.impl.MetricsSystemImpl;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.security.Groups;
import org.apache.hadoop.security.ShellBasedUnixGroupsMapping;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.event.Dispatcher;
import org.apache.hadoop.yarn.event.Event;
import org.apache.hadoop.yarn.event.EventHandler;
import org.apache.hadoop.yarn.server.resourcemanager.RMContext;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.QueueMetrics;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.SchedulerEvent;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.event.SchedulerEventType;
import org.apache.hadoop.yarn.util.resource.ResourceUtils;

/** A real ResourceManager, started from real files, whose event queues are emptied by hand. */
final class Cluster {
  private static final String SCHEDULER_PREFIX = "yarn.scheduler.capacity.";
  private static final String EXCLUDE_FILE = "exclude.xml";

  final ResourceManager rm = new ResourceManager();
  final RMContext context;
  final CapacityScheduler scheduler;
  /** Whether the scheduler's events are left to queue up. */
  boolean held;

  private final Path folder;
  private final Events store;
  private final Events central;
  private final Queue<SchedulerEvent> schedulerEvents;

  Cluster(Path folder, Map<String, String> settings) throws Exception {
    this.folder = folder;
    configure(settings);
    exclude(Collections.emptyMap());
    Configuration conf = new YarnConfiguration();
    forgetEarlierClusters(conf);
    Hadoop2.mayLack(() -> Private.call(rm, "setClusterTimeStamp", Machine.startMillis));
    rm.init(conf);
    rm.start();
    context = rm.getRMContext();
    scheduler = (CapacityScheduler) rm.getResourceScheduler();
    store = new Events(Private.field(context.getStateStore(), "dispatcher"));
    central = new Events(context.getDispatcher());
    Object schedulerDispatcher = central.handlers.get(SchedulerEventType.class);
    schedulerEvents = Private.field(schedulerDispatcher, "eventQueue");
  }

  private static void forgetEarlierClusters(Configuration conf) throws Exception {
    QueueMetrics.clearQueueMetrics();
    DefaultMetricsSystem.setMiniClusterMode(true);
    DefaultMetricsSystem.setInstance(new MetricsSystemImpl());
    DefaultMetricsSystem.shutdown();
    Hadoop2.mayLack(() -> Groups.getUserToGroupsMappingServiceWithLoadedConfiguration(conf));
    Hadoop2.mayLack(() -> ResourceUtils.resetResourceTypes(conf));
  }

  /** Writes the files that the ResourceManager reads at start-up and at each refresh. */
  void configure(Map<String, String> settings) throws IOException {
    Configuration site = new Configuration(false);
    Configuration queues = new Configuration(false);
    settings.forEach((key, value) -> (key.startsWith(SCHEDULER_PREFIX) ? queues : site).set(key, value));
    site.set(YarnConfiguration.RM_SCHEDULER, CapacityScheduler.class.getName());
    site.set(YarnConfiguration.RM_NODES_EXCLUDE_FILE_PATH, folder.resolve(EXCLUDE_FILE).toString());
    site.set("hadoop.security.group.mapping", NoGroups.class.getName());
    site.setInt("yarn.dispatcher.print-events-info.threshold", Integer.MAX_VALUE);
    write(site, "yarn-site.xml");
    write(queues, "capacity-scheduler.xml");
  }

  /** Writes the exclude list: each host with its time-out in seconds. */
  void exclude(Map<String, Long> hosts) throws IOException {
    StringBuilder xml = new StringBuilder("<hosts>");
    hosts.forEach((host, timeout) ->
        xml.append("<host><name>" + host + "</name><timeout>" + timeout + "</timeout></host>"));
    Files.write(folder.resolve(EXCLUDE_FILE), Collections.singleton(xml.append("</hosts>")));
  }

  private void write(Configuration conf, String name) throws IOException {
    try (Writer out = Files.newBufferedWriter(folder.resolve(name), StandardCharsets.UTF_8)) {
      conf.writeXml(out);
    }
  }

  void post(Event<?> event) {
    context.getDispatcher().getEventHandler().handle(event);
  }

  /** Handles events until none is left, taking those of the quicker threads first. */
  void drain() {
    while (store.step() || stepScheduler() || central.step()) {
      continue;
    }
  }

  private boolean stepScheduler() {
    SchedulerEvent event = held ? null : schedulerEvents.poll();
    if (event != null) {
      Machine.rounds = 0;
      scheduler.handle(event);
    }
    return event != null;
  }

  /** Users have only the groups that the settings give them, whoever exists on this machine. */
  static final class NoGroups extends ShellBasedUnixGroupsMapping {
    @Override
    public List<String> getGroups(String user) {
      return Collections.emptyList();
    }

    public Set<String> getGroupsSet(String user) {
      return Collections.emptySet();
    }
  }

  /** The queue and the handlers of an AsyncDispatcher. */
  private static final class Events {
    private final Queue<Event<?>> queue;
    private final Map<Class<?>, EventHandler<Event<?>>> handlers;

    Events(Dispatcher dispatcher) throws ReflectiveOperationException {
      queue = Private.field(dispatcher, "eventQueue");
      handlers = Private.field(dispatcher, "eventDispatchers");
    }

    boolean step() {
      Event<?> event = queue.poll();
      if (event != null) {
        handlers.get(event.getType().getDeclaringClass()).handle(event);
      }
      return event != null;
    }
  }
}
