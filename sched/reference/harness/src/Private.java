package yarnbox;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** Reaches members that Hadoop does not make public, or that only some releases have. */
final class Private {
  private static final Map<List<?>, AccessibleObject> found = new HashMap<>();

  private Private() {}

  @SuppressWarnings("unchecked")
  static <T> T field(Object owner, String name) throws ReflectiveOperationException {
    Field field = find(owner, name, Class::getDeclaredFields, any -> true);
    return (T) field.get(owner);
  }

  @SuppressWarnings("unchecked")
  static <T> T call(Object owner, String name, Object... args) throws ReflectiveOperationException {
    Method method = find(owner, name, Class::getDeclaredMethods, m -> m.getParameterCount() == args.length);
    return (T) method.invoke(owner, args);
  }

  @SuppressWarnings("unchecked")
  private static <M extends AccessibleObject & Member> M find(
      Object owner, String name, Function<Class<?>, M[]> members, Predicate<M> fits) throws NoSuchMethodException {
    List<?> key = Arrays.asList(owner.getClass(), name);
    for (Class<?> type = owner.getClass(); !found.containsKey(key); type = type.getSuperclass()) {
      if (type == null) {
        throw new NoSuchMethodException(name);
      }
      for (M member : members.apply(type)) {
        if (member.getName().equals(name) && fits.test(member)) {
          member.setAccessible(true);
          found.put(key, member);
        }
      }
    }
    return (M) found.get(key);
  }
}
