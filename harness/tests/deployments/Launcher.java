import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.jar.JarFile;

/**
 * Builds loaders in a real JVM of release 11 or later. The arguments are a task, and then the name, parent,
 * order and path of each loader. The task is a class whose main method is run in the last loader, or "link",
 * which loads and links there each class that standard input names. Each failure prints a line.
 *
 * <p>This is no URLClassLoader, because that would follow the jars' Class-Path.
 */
public final class Launcher extends ClassLoader {
    private final boolean childFirst;
    /** A folder has no JarFile. */
    private final Map<File, JarFile> path = new LinkedHashMap<>();

    private Launcher(ClassLoader parent, String order, String items) throws Exception {
        super(parent);
        childFirst = order.equals("child-first");
        Object release = Runtime.class.getMethod("version").invoke(null);
        for (String item : items.split(File.pathSeparator)) {
            File file = new File(item).getAbsoluteFile();
            path.put(file, file.isDirectory() ? null : JarFile.class
                    .getConstructor(File.class, boolean.class, int.class, release.getClass())
                    .newInstance(file, false, JarFile.OPEN_READ, release));
        }
    }

    public static void main(String[] args) throws Exception {
        Map<String, ClassLoader> loaders = new HashMap<>();
        ClassLoader last = getSystemClassLoader().getParent();
        loaders.put("platform", last);
        for (int i = 1; i < args.length; i += 4) {
            last = new Launcher(loaders.get(args[i + 1]), args[i + 2], args[i + 3]);
            loaders.put(args[i], last);
        }
        Thread.currentThread().setContextClassLoader(last);
        if (args[0].equals("link")) {
            for (Scanner names = new Scanner(System.in, "UTF-8"); names.hasNextLine(); ) {
                link(names.nextLine(), last);
            }
        } else {
            run(args[0], last);
        }
    }

    private static void run(String name, ClassLoader loader) throws ReflectiveOperationException {
        try {
            Class.forName(name, true, loader).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException e) {
            report(name, e.getCause());
        } catch (LinkageError e) {
            report(name, e);
        }
    }

    /** Looking up a method handle links a class and does nothing else, even if the method is absent. */
    private static void link(String name, ClassLoader loader) throws ReflectiveOperationException {
        try {
            Class<?> type = Class.forName(name, false, loader);
            Object lookup = MethodHandles.class.getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
                    .invoke(null, type, MethodHandles.lookup());
            ((MethodHandles.Lookup) lookup).findStatic(type, "no such method", MethodType.methodType(void.class));
        } catch (NoSuchMethodException | IllegalAccessException e) {
            if (!(e.getCause() instanceof NoSuchMethodError)) {
                report(name, e.getCause());
            }
        } catch (LinkageError | SecurityException e) {
            report(name, e);
        }
    }

    private static void report(String name, Throwable thrown) {
        String message = String.valueOf(thrown.getMessage()).replaceAll("\\s+", " ");
        System.out.println("FAILED " + name + " " + thrown.getClass().getSimpleName() + " " + message);
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        boolean own = childFirst && !name.startsWith("java.") && findResource(entry(name)) != null;
        return own && findLoadedClass(name) == null ? findClass(name) : super.loadClass(name, resolve);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        for (Map.Entry<File, JarFile> item : path.entrySet()) {
            JarFile jar = item.getValue();
            if (has(item, entry(name))) {
                try (InputStream in = jar == null
                        ? url(item, entry(name)).openStream()
                        : jar.getInputStream(jar.getJarEntry(entry(name)))) {
                    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                    byte[] chunk = new byte[8192];
                    for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
                        bytes.write(chunk, 0, count);
                    }
                    return defineClass(name, bytes.toByteArray(), 0, bytes.size());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
        throw new ClassNotFoundException(name);
    }

    @Override
    protected URL findResource(String name) {
        Enumeration<URL> all = findResources(name);
        return all.hasMoreElements() ? all.nextElement() : null;
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        List<URL> found = new ArrayList<>();
        path.entrySet().stream().filter(item -> has(item, name)).forEach(item -> found.add(url(item, name)));
        return Collections.enumeration(found);
    }

    private static boolean has(Map.Entry<File, JarFile> item, String name) {
        return item.getValue() == null ? new File(item.getKey(), name).isFile() : item.getValue().getJarEntry(name) != null;
    }

    private static URL url(Map.Entry<File, JarFile> item, String name) {
        File file = item.getKey();
        try {
            return (item.getValue() == null ? new File(file, name).toURI() : URI.create("jar:" + file.toURI() + "!/" + name))
                    .toURL();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String entry(String name) {
        return name.replace('.', '/') + ".class";
    }
}
