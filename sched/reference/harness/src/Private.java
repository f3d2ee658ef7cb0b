package yarnbox;

import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Reaches members that Hadoop does not make public. */
final class Private {
  private Private() {}

  @SuppressWarnings("unchecked")
  static <T> T field(Object owner, String name) throws ReflectiveOperationException {
    for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return (T) field.get(owner);
        }
      }
    }
    throw new NoSuchFieldException(name);
  }

  static Object call(Object owner, String name, Object... args) throws ReflectiveOperationException {
    for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals(name) && method.getParameterCount() == args.length) {
          method.setAccessible(true);
          return method.invoke(owner, args);
        }
      }
    }
    throw new NoSuchMethodException(name);
  }
}
