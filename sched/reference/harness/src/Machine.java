package yarnbox;

import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.net.Node;
import org.apache.hadoop.net.NodeBase;

/**
 * The machine as Hadoop sees it after rewriting: a clock that moves only between inputs, threads
 * that never start, timers that fire when told to, and hosts that are all loopback.
 */
public final class Machine {
  private static final int ENDLESS = 20_000;

  static long startMillis;
  static long nowMillis;
  /** The rounds since the scheduler took its present event. */
  static int rounds;
  static boolean freeHashes;
  static int rejectedProposals;
  static final Map<String, String> racks = new HashMap<>();
  private static final List<Runnable> periodic = new ArrayList<>();

  private Machine() {}

  static void reset(long millis) {
    startMillis = millis;
    nowMillis = millis;
    rejectedProposals = 0;
    racks.clear();
    periodic.clear();
  }

  /** Runs once each periodic task of the class with this simple name. */
  static void fire(String task) {
    for (Runnable each : new ArrayList<>(periodic)) {
      if (each.getClass().getSimpleName().equals(task)) {
        each.run();
      }
    }
  }

  public static long currentTimeMillis() {
    return nowMillis;
  }

  public static long nanoTime() {
    return TimeUnit.MILLISECONDS.toNanos(nowMillis);
  }

  public static void start(Object thread) {}

  /** Hadoop calls nothing but cancel on the result. */
  public static ScheduledFuture<?> scheduleAtFixedRate(
      Object executor, Runnable task, long delay, long period, TimeUnit unit) {
    periodic.add(task);
    return (ScheduledFuture<?>) Proxy.newProxyInstance(
        null, new Class<?>[] {ScheduledFuture.class}, (future, cancel, args) -> periodic.remove(task));
  }

  public static InetAddress getByName(String host) throws UnknownHostException {
    return InetAddress.getByAddress(host, new byte[] {127, 0, 0, 1});
  }

  public static InetAddress getLocalHost() throws UnknownHostException {
    return getByName("localhost");
  }

  public static Node resolve(String host) {
    return new NodeBase(host, racks.get(host));
  }

  /** Any identity hash is legal. One that is the same for all keeps a table in insertion order. */
  public static int identityHash(Object object) {
    return freeHashes ? System.identityHashCode(object) : 0;
  }

  /** Hadoop calls this after each round of a heartbeat that proposed a container. */
  public static void addAllocate(Object metrics, long latency) {
    if (++rounds > ENDLESS) {
      throw new AssertionError("the heartbeat does not end");
    }
  }

  public static void addCommitFailure(Object metrics, long latency) {
    rejectedProposals++;
  }

  /** A Timer without its thread. */
  public static final class IdleTimer extends Timer {
    public IdleTimer() {
      super(true);
      cancel();
    }

    public IdleTimer(boolean daemon) {
      this();
    }

    public IdleTimer(String name) {
      this();
    }

    @Override
    public void schedule(TimerTask task, long delay) {}

    @Override
    public void schedule(TimerTask task, long delay, long period) {
      periodic.add(task);
    }

    @Override
    public void scheduleAtFixedRate(TimerTask task, long delay, long period) {
      periodic.add(task);
    }
  }
}
