package yarnbox;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Cuts Hadoop off from the machine as its classes load. This is the whole of what the harness
 * changes in Hadoop: no scheduling or lifecycle code is touched.
 */
final class Rewriter extends ClassVisitor {
  /** Methods that do nothing and return null: servers, files, key generation and JMX. */
  private static final Set<String> SILENCED = setOf(
      "ResourceManager.startWepApp",
      "AdminService.serviceStart",
      "ClientRMService.serviceStart",
      "ResourceTrackerService.serviceStart",
      "ApplicationMasterService.serviceStart",
      "ApplicationMasterLauncher.serviceStart",
      "ApplicationMasterLauncher.handle",
      "ProxyCAManager.serviceStart",
      "CommonNodeLabelsManager.initNodeLabelStore",
      "NodeAttributesManagerImpl.initNodeAttributeStore",
      "MetricsSystemImpl.start",
      "MBeans.register");

  /** Calls that go to the static method of the same name in Machine. */
  private static final Set<String> REDIRECTED = setOf(
      "System.currentTimeMillis",
      "System.nanoTime",
      "Thread.start",
      "Daemon.start",
      "SubjectInheritingThread.start",
      "ScheduledExecutorService.scheduleAtFixedRate",
      "ScheduledThreadPoolExecutor.scheduleAtFixedRate",
      "InetAddress.getByName",
      "InetAddress.getLocalHost",
      "RackResolver.resolve",
      "CapacitySchedulerMetrics.addAllocate",
      "CapacitySchedulerMetrics.addCommitFailure");

  /** Classes without a hashCode of their own whose order in hash tables decides what is preempted. */
  private static final Set<String> HASHED_BY_IDENTITY = setOf("TempQueuePerPartition", "PreemptionCandidatesSelector");

  private static final String MACHINE = "yarnbox/Machine";
  private static final String TIMER = "java/util/Timer";
  private static final String IDLE_TIMER = "yarnbox/Machine$IdleTimer";

  private String className;

  Rewriter(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  @Override
  public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
    className = name;
    super.visit(version, access, name, signature, parent, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
    MethodVisitor method = super.visitMethod(access, name, type, signature, thrown);
    if (!SILENCED.contains(shortName(className, name))) {
      return new Calls(method);
    }
    method.visitCode();
    if (Type.getReturnType(type) == Type.VOID_TYPE) {
      method.visitInsn(Opcodes.RETURN);
    } else {
      method.visitInsn(Opcodes.ACONST_NULL);
      method.visitInsn(Opcodes.ARETURN);
    }
    method.visitMaxs(0, 0);
    method.visitEnd();
    return null;
  }

  @Override
  public void visitEnd() {
    if (HASHED_BY_IDENTITY.contains(simpleName(className))) {
      MethodVisitor method = super.visitMethod(Opcodes.ACC_PUBLIC, "hashCode", "()I", null, null);
      method.visitCode();
      method.visitVarInsn(Opcodes.ALOAD, 0);
      method.visitMethodInsn(Opcodes.INVOKESTATIC, MACHINE, "identityHash", "(Ljava/lang/Object;)I", false);
      method.visitInsn(Opcodes.IRETURN);
      method.visitMaxs(0, 0);
      method.visitEnd();
    }
    super.visitEnd();
  }

  private static final class Calls extends MethodVisitor {
    Calls(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      super.visitTypeInsn(opcode, opcode == Opcodes.NEW && type.equals(TIMER) ? IDLE_TIMER : type);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String type, boolean onInterface) {
      if (owner.equals(TIMER) && name.equals("<init>")) {
        super.visitMethodInsn(opcode, IDLE_TIMER, name, type, false);
      } else if (REDIRECTED.contains(shortName(owner, name))) {
        String withReceiver = opcode == Opcodes.INVOKESTATIC ? type : "(Ljava/lang/Object;" + type.substring(1);
        super.visitMethodInsn(Opcodes.INVOKESTATIC, MACHINE, name, withReceiver, false);
      } else {
        super.visitMethodInsn(opcode, owner, name, type, onInterface);
      }
    }
  }

  private static String shortName(String owner, String method) {
    return simpleName(owner) + "." + method;
  }

  private static String simpleName(String type) {
    return type.substring(type.lastIndexOf('/') + 1);
  }

  private static Set<String> setOf(String... names) {
    return new HashSet<>(Arrays.asList(names));
  }
}
