import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/**
 * Writes classes.txt and members.txt from one JDK of each release that mod.rs lists, in that order:
 *
 * <pre>
 * javac --release 8 -d /tmp/tables Tables.java
 * java -cp /tmp/tables Tables OUT_DIR JAVA_8 JAVA_11 JAVA_17 JAVA_21 JAVA_25
 * </pre>
 *
 * Each JAVA is a java command. It is run on this class without arguments, which describes that JDK.
 */
public final class Tables {
    /** Besides all of java.lang, java.lang.ref, java.lang.reflect and java.util.function, these have their members listed. */
    private static final List<String> EVERYDAY = Arrays.asList(
            "java.io.BufferedInputStream", "java.io.BufferedOutputStream", "java.io.BufferedReader",
            "java.io.BufferedWriter", "java.io.ByteArrayInputStream", "java.io.ByteArrayOutputStream",
            "java.io.DataInputStream", "java.io.File", "java.io.FileFilter", "java.io.FileInputStream",
            "java.io.FileOutputStream", "java.io.FileReader", "java.io.FileWriter", "java.io.FilenameFilter",
            "java.io.InputStreamReader", "java.io.OutputStreamWriter", "java.io.PrintStream", "java.io.PrintWriter",
            "java.io.StringReader", "java.io.StringWriter", "java.lang.invoke.MethodHandle",
            "java.lang.invoke.MethodType", "java.net.URI", "java.net.URL", "java.net.URLClassLoader",
            "java.net.URLConnection", "java.nio.charset.Charset", "java.nio.charset.StandardCharsets",
            "java.nio.file.DirectoryNotEmptyException", "java.nio.file.FileAlreadyExistsException",
            "java.nio.file.Files", "java.nio.file.LinkOption", "java.nio.file.NoSuchFileException",
            "java.nio.file.Path", "java.nio.file.Paths", "java.nio.file.StandardCopyOption",
            "java.nio.file.StandardOpenOption", "java.nio.file.attribute.FileTime", "java.security.CodeSource",
            "java.security.ProtectionDomain", "java.util.AbstractMap$SimpleEntry",
            "java.util.AbstractMap$SimpleImmutableEntry", "java.util.ArrayDeque", "java.util.ArrayList",
            "java.util.Arrays", "java.util.Collections", "java.util.Comparator", "java.util.Enumeration",
            "java.util.HashMap", "java.util.HashSet", "java.util.IdentityHashMap", "java.util.Iterator",
            "java.util.LinkedHashMap", "java.util.LinkedHashSet", "java.util.LinkedList", "java.util.ListIterator",
            "java.util.Locale", "java.util.Map$Entry", "java.util.Objects", "java.util.Optional", "java.util.Random",
            "java.util.ServiceLoader", "java.util.StringJoiner", "java.util.TreeMap", "java.util.TreeSet",
            "java.util.WeakHashMap", "java.util.concurrent.Callable", "java.util.concurrent.ConcurrentHashMap",
            "java.util.concurrent.CopyOnWriteArrayList", "java.util.concurrent.atomic.AtomicBoolean",
            "java.util.concurrent.atomic.AtomicInteger", "java.util.concurrent.atomic.AtomicLong",
            "java.util.concurrent.atomic.AtomicReference", "java.util.stream.Collectors",
            "java.util.stream.IntStream", "java.util.stream.Stream");

    private final Set<Class<?>> listed = new HashSet<>();
    private final Set<Class<?>> withMembers = new HashSet<>();

    private Tables() {}

    public static void main(String[] args) throws Exception {
        if (args.length == 0) {
            new Tables().describeThisJdk();
        } else {
            merge(Paths.get(args[0]), Arrays.asList(args).subList(1, args.length));
        }
    }

    /** Writes each distinct line once, with the set of releases that have it in place of its '%'. */
    private static void merge(Path out, List<String> javas) throws IOException, InterruptedException {
        Map<String, Integer> releases = new TreeMap<>();
        for (int bit = 0; bit < javas.size(); bit++) {
            List<String> command = new ArrayList<>(Arrays.asList(javas.get(bit), "-Djava.awt.headless=true"));
            command.addAll(Arrays.asList("-cp", System.getProperty("java.class.path"), "Tables"));
            Process java = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
            try (BufferedReader in =
                    new BufferedReader(new InputStreamReader(java.getInputStream(), StandardCharsets.UTF_8))) {
                for (String line = in.readLine(); line != null; line = in.readLine()) {
                    releases.merge(line, 1 << bit, (a, b) -> a | b);
                }
            }
            if (java.waitFor() != 0) {
                throw new IOException(javas.get(bit) + " failed");
            }
        }
        for (String table : Arrays.asList("classes", "members")) {
            StringBuilder text = new StringBuilder();
            releases.forEach((line, set) -> {
                if (line.startsWith(table)) {
                    text.append(line.substring(table.length() + 1).replace("%", Integer.toHexString(set))).append('\n');
                }
            });
            Files.write(out.resolve(table + ".txt"), text.toString().getBytes(StandardCharsets.UTF_8));
        }
    }

    private void describeThisJdk() throws IOException, ReflectiveOperationException {
        for (String entry : classFiles()) {
            String name = entry.substring(0, entry.length() - ".class".length()).replace('/', '.');
            Class<?> type;
            try {
                type = Class.forName(name, false, ClassLoader.getSystemClassLoader().getParent());
            } catch (ClassNotFoundException | LinkageError outsideTheDefaultModules) {
                continue;
            }
            if (Modifier.isPublic(flags(type)) && isBuiltIn(type) && isExported(type)) {
                addWithSupertypes(type, listed);
                if (hasEverydayMembers(type)) {
                    addWithSupertypes(type, withMembers);
                }
            }
        }
        listed.forEach(this::printClass);
        withMembers.forEach(Tables::printMembers);
    }

    private static boolean hasEverydayMembers(Class<?> type) {
        return type.getName().matches("java\\.lang\\.(ref\\.|reflect\\.)?[^.]+")
                || type.getName().startsWith("java.util.function.")
                || EVERYDAY.contains(type.getName())
                || (Throwable.class.isAssignableFrom(type) && type.getName().matches("java\\.(io|util|net)\\.[^.]+"));
    }

    private static List<String> classFiles() throws IOException {
        List<String> entries = new ArrayList<>();
        File lib = new File(System.getProperty("java.home"), "lib");
        if (new File(lib, "modules").exists()) {
            try (Stream<Path> paths = Files.walk(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules"))) {
                paths.filter(path -> path.getNameCount() > 2)
                        .forEach(path -> entries.add(path.subpath(2, path.getNameCount()).toString()));
            }
        } else {
            for (File folder : Arrays.asList(lib, new File(lib, "ext"))) {
                for (File file : folder.listFiles((parent, name) -> name.endsWith(".jar"))) {
                    try (JarFile jar = new JarFile(file)) {
                        Collections.list(jar.entries()).stream().map(JarEntry::getName).forEach(entries::add);
                    }
                }
            }
        }
        entries.removeIf(entry -> !entry.endsWith(".class"));
        return entries;
    }

    /** The platform loader also hands out the classes of the JDK's tools, which the application loader defines. */
    private static boolean isBuiltIn(Class<?> type) {
        return type.getClassLoader() != ClassLoader.getSystemClassLoader();
    }

    /** Release 8 has no modules; there, the packages that later stayed inside the JDK count as not exported. */
    private static boolean isExported(Class<?> type) throws ReflectiveOperationException {
        String name = type.getName().substring(0, type.getName().lastIndexOf('.'));
        if (System.getProperty("java.specification.version").equals("1.8")) {
            return name.matches("(java|javax|org\\.(ietf|omg|w3c|xml))\\..*|sun\\.(misc|reflect)")
                    || name.matches("com\\.sun\\.(management|net\\.httpserver|nio|security\\.(auth|jgss)).*");
        }
        Object module = Class.class.getMethod("getModule").invoke(type);
        return (Boolean) module.getClass().getMethod("isExported", String.class).invoke(module, name);
    }

    private static void addWithSupertypes(Class<?> type, Set<Class<?>> set) {
        if (type != null && set.add(type)) {
            addWithSupertypes(type.getSuperclass(), set);
            Arrays.stream(type.getInterfaces()).forEach(parent -> addWithSupertypes(parent, set));
        }
    }

    /** The flags of the class file, in which a protected member class is public and a private one is not. */
    private static int flags(Class<?> type) {
        int flags = type.getModifiers();
        return flags & 0x7611 | (Modifier.isProtected(flags) ? Modifier.PUBLIC : 0);
    }

    private void printClass(Class<?> type) {
        StringBuilder line = new StringBuilder("classes " + name(type) + " % " + Integer.toHexString(flags(type)));
        line.append(type.getClassLoader() == null ? " b" : " p").append(withMembers.contains(type) ? " m" : " -");
        if (type != Object.class) {
            line.append(' ').append(name(type.isInterface() ? Object.class : type.getSuperclass()));
        }
        Arrays.stream(type.getInterfaces()).forEach(parent -> line.append(' ').append(name(parent)));
        System.out.println(line);
    }

    private static void printMembers(Class<?> type) {
        for (Field field : type.getDeclaredFields()) {
            printMember(field, field.getName(), descriptor(field.getType()).substring("()".length()));
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            printMember(constructor, "<init>", descriptor(void.class, constructor.getParameterTypes()),
                    constructor.getExceptionTypes());
        }
        for (Method method : type.getDeclaredMethods()) {
            printMember(method, method.getName(), descriptor(method.getReturnType(), method.getParameterTypes()),
                    method.getExceptionTypes());
        }
    }

    private static void printMember(Member member, String name, String descriptor, Class<?>... thrown) {
        if ((member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0) {
            String flags = Integer.toHexString(member.getModifiers());
            StringBuilder line = new StringBuilder("members " + name(member.getDeclaringClass()));
            line.append(' ').append(String.join(" ", name, descriptor, "%", flags));
            Arrays.stream(thrown).forEach(type -> line.append(' ').append(name(type)));
            System.out.println(line);
        }
    }

    private static String descriptor(Class<?> result, Class<?>... parameters) {
        return MethodType.methodType(result, parameters).toMethodDescriptorString();
    }

    private static String name(Class<?> type) {
        return type.getName().replace('.', '/');
    }
}
