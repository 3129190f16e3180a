package jarsled.cli.packaging;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;

/**
 * Copies a library with its classes in Java 8's format. Picocli's are in Java 5's, which Java 25
 * leaves out of its class archives, along with every class that extends one.
 */
public final class ClassUpgrade {
  private static final ClassFileVersion JAVA_8 = ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0);

  /** Writing each method anew gives it the stack maps that the newer format needs. */
  private static final ClassTransform UPGRADE =
      ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
          .andThen(
              (builder, part) -> builder.with(part instanceof ClassFileVersion ? JAVA_8 : part));

  private ClassUpgrade() {}

  /** The arguments are a jar that is on the class path, and where its copy goes. */
  public static void main(String[] arguments) throws IOException {
    Path copy = Path.of(arguments[1]);
    Files.copy(Path.of(arguments[0]), copy, StandardCopyOption.REPLACE_EXISTING);
    ClassFile format =
        ClassFile.of(
            ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
            ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofResourceParsing(ClassUpgrade.class.getClassLoader())));
    try (FileSystem jar = FileSystems.newFileSystem(copy);
        Stream<Path> entries = Files.walk(jar.getPath("/"))) {
      for (Path entry : entries.filter(path -> path.toString().endsWith(".class")).toList()) {
        if (!entry.endsWith("module-info.class")) {
          Files.write(entry, format.transformClass(format.parse(entry), UPGRADE));
        }
      }
    }
  }
}
