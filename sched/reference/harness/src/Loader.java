package yarnbox;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/** Loads a private copy of Hadoop and of the harness, passing Hadoop's classes through a Rewriter. */
final class Loader extends URLClassLoader {
  /** Hadoop looks for its configuration files on the class path, so their folder comes first. */
  Loader(Path configuration) throws MalformedURLException {
    super(new URL[] {configuration.toUri().toURL()}, ClassLoader.getSystemClassLoader().getParent());
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      addURL(new File(entry).toURI().toURL());
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (name.startsWith("com.google.gson.")) {
      return Main.class.getClassLoader().loadClass(name); // requests and answers cross over
    }
    if (!name.startsWith("org.apache.hadoop.") || name.contains(".proto")) {
      return super.findClass(name);
    }
    try (InputStream original = getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (original == null) {
        throw new ClassNotFoundException(name);
      }
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      new ClassReader(original).accept(new Rewriter(writer), 0);
      byte[] code = writer.toByteArray();
      return defineClass(name, code, 0, code.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
