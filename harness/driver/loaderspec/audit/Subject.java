package loaderspec.audit;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.util.Enumeration;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** One instance of the audited loader, and the things that can be asked of it. */
final class Subject {
    final ClassLoader loader;
    final Parent parent;

    /** Numbers the classes that it has returned, so that two of one name can be told apart. */
    private final Map<Class<?>, Integer> numbers = new IdentityHashMap<>();

    Subject(Factory factory, URL jar, Parent parent) throws Throwable {
        this.parent = parent;
        loader = factory.create(new URL[] {jar}, parent);
    }

    /** {@code class NAME DEFINER NUMBER}, {@code null} or {@code throws CLASS MESSAGE}. */
    String request(String name, boolean throughJvm) {
        try {
            Class<?> found = throughJvm ? Class.forName(name, false, loader) : loader.loadClass(name);
            if (found == null) return "null";
            numbers.putIfAbsent(found, numbers.size());
            return "class " + found.getName() + " " + definer(found) + " " + numbers.get(found);
        } catch (Throwable thrown) {
            return threw(thrown);
        }
    }

    /** {@code string TEXT}, or what was thrown. */
    String call(String name, String method) {
        try {
            return "string " + Class.forName(name, true, loader).getMethod(method).invoke(null);
        } catch (Throwable thrown) {
            return threw(thrown instanceof InvocationTargetException ? thrown.getCause() : thrown);
        }
    }

    /** Which loader defines a class of the JDK, or {@code none} if this JDK lacks it. */
    String jdkDefiner(String name) {
        try {
            return definer(Class.forName(name, false, Parent.PLATFORM));
        } catch (ClassNotFoundException absent) {
            return "none";
        }
    }

    /** The loaders that defined the classes of its path: itself, or helpers that it wraps. */
    Stream<ClassLoader> ownDefiners() {
        Stream<Class<?>> own = numbers.keySet().stream().filter(found -> definer(found).equals("self"));
        return own.map(Class::getClassLoader).distinct();
    }

    /** A loader that we do not know is a helper of the audited one, and counts as that. */
    private String definer(Class<?> found) {
        ClassLoader definer = found.getClassLoader();
        if (definer == null) return "bootstrap";
        if (definer == Parent.PLATFORM) return "platform";
        if (definer == ClassLoader.getSystemClassLoader()) return "app";
        return definer instanceof Parent ? "parent" : "self";
    }

    /** The first line of the first resource that a method of the loader finds, or {@code none}. */
    String resource(String method, String name) throws IOException {
        try (InputStream in = open(method, name)) {
            if (in == null) return "none";
            return new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8)).readLine();
        }
    }

    private InputStream open(String method, String name) throws IOException {
        if (method.equals("getResourceAsStream")) return loader.getResourceAsStream(name);
        URL url;
        if (method.equals("getResource")) {
            url = loader.getResource(name);
        } else {
            Enumeration<URL> all = loader.getResources(name);
            url = all != null && all.hasMoreElements() ? all.nextElement() : null;
        }
        if (url == null) return null;
        // A cached jar would stay open after the loader is closed.
        URLConnection connection = url.openConnection();
        connection.setUseCaches(false);
        return connection.getInputStream();
    }

    /** Whether there was a {@code close} to call. */
    String close() {
        try {
            if (loader instanceof AutoCloseable) ((AutoCloseable) loader).close();
            return String.valueOf(loader instanceof AutoCloseable);
        } catch (Throwable thrown) {
            return "threw " + withCauses(thrown);
        }
    }

    boolean isParallelCapable() throws ReflectiveOperationException {
        try {
            return (Boolean) ClassLoader.class.getMethod("isRegisteredAsParallelCapable").invoke(loader);
        } catch (NoSuchMethodException onJava8) {
            Field locks = ClassLoader.class.getDeclaredField("parallelLockMap");
            locks.setAccessible(true);
            return locks.get(loader) != null;
        }
    }

    /** A subclass of {@code ClassNotFoundException} means the same to the JVM. */
    static String threw(Throwable thrown) {
        Class<?> type =
            thrown instanceof ClassNotFoundException ? ClassNotFoundException.class : thrown.getClass();
        return "throws " + type.getName() + " " + (thrown.getMessage() == null ? "" : thrown.getMessage());
    }

    static String withCauses(Throwable thrown) {
        StringBuilder text = new StringBuilder(thrown.toString());
        for (int depth = 0; depth < 5 && (thrown = thrown.getCause()) != null; depth++) {
            text.append(", caused by ").append(thrown);
        }
        return text.toString();
    }
}
