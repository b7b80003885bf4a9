package loaderspec.export;

import java.io.FileInputStream;
import java.io.IOException;
import loaderspec.loaders.Collector;
import loaderspec.loaders.Ending;
import loaderspec.loaders.Jar;
import loaderspec.loaders.Linker;
import loaderspec.loaders.Loader;
import loaderspec.loaders.Slot;
import loaderspec.loaders.Table;
import loaderspec.loaders.Unsupported;

/**
 * What a test's {@code TestMain} calls: the declarations of its scenario, and a method for each kind of step.
 * A step prints one line, which says how it ended.
 */
public final class Steps {
    private static final Table<Jar> JARS = new Table<>();
    private static final Table<Slot> SLOTS = new Table<>();
    static final Table<Object> VARIABLES = new Table<>();

    private static Collector collector;
    static Report report;

    private Steps() {}

    /** The harness passes an argument, which asks for a log. Nobody else needs to. */
    public static void begin(String[] arguments) {
        report = new Report(arguments.length > 0);
        SLOTS.put("bootstrap", Slot.BOOTSTRAP);
        SLOTS.put("platform", Slot.PLATFORM);
        SLOTS.put("app", Slot.APP);
    }

    /** Says that every step has run. */
    public static void end() {
        report.say("end");
    }

    /** Puts a class file into a jar, under the name by which loaders find it. */
    public static void entry(String jar, String name, String file) throws IOException {
        jar(jar).add(name, read(file));
    }

    /** Creates a loader. */
    public static Declaration loader(String name, String parent) {
        return new Declaration(slot(name).create(slot(parent), report));
    }

    /** Takes over the loader that {@code -Djava.system.class.loader} made. */
    public static Declaration systemLoader(String name) {
        return new Declaration(slot(name).adoptSystemLoader(report));
    }

    /** Prepares for {@link #requests}. */
    public static void countRequests(String name, String loader) {
        slot(loader).countRequests(name);
    }

    /** Prepares for {@link #unloaded}. */
    public static void watchUnloading(String name, String loader) {
        slot(loader).watchUnloading(name);
    }

    /** {@code Class.forName} without initialisation. */
    public static Result load(String name, String loader) throws Unsupported {
        return forName(name, false, slot(loader).loader);
    }

    /** {@link #load} in the system class loader. */
    public static Result loadInSystem(String name) throws Unsupported {
        return forName(name, false, ClassLoader.getSystemClassLoader());
    }

    /** {@code Class.forName} with initialisation. */
    public static Result init(String name, String loader) throws Unsupported {
        return forName(name, true, slot(loader).loader);
    }

    private static Result forName(String name, boolean initialize, ClassLoader loader) throws Unsupported {
        try {
            return returned(Class.forName(name, initialize, loader));
        } catch (Throwable thrown) {
            return threw(thrown);
        }
    }

    /** Loads, verifies and prepares. */
    public static Result link(String name, String loader) throws Unsupported {
        try {
            return returned(Linker.link(Class.forName(name, false, slot(loader).loader)));
        } catch (Throwable thrown) {
            return threw(thrown);
        }
    }

    /** Calls the loader directly. */
    public static Result loadClass(String name, String loader) throws Unsupported {
        return request(name, slot(loader).declared(), false);
    }

    /** {@link #loadClass}, and then {@code resolveClass}. */
    public static Result resolveClass(String name, String loader) throws Unsupported {
        return request(name, slot(loader).declared(), true);
    }

    private static Result request(String name, Loader loader, boolean resolve) throws Unsupported {
        try {
            return returned(resolve ? loader.requestAndResolve(name) : loader.request(name));
        } catch (Throwable thrown) {
            return threw(thrown);
        }
    }

    /** {@code findLoadedClass}. */
    public static Result loaded(String name, String loader) throws Unsupported {
        return returned(slot(loader).declared().loaded(name));
    }

    /** {@code defineClass} with a jar's entry, passing {@code name}. */
    public static Result define(String entry, String name, String jar, String loader) throws Unsupported {
        try {
            return returned(slot(loader).declared().define(name, jar(jar).read(entry)));
        } catch (Throwable thrown) {
            return threw(thrown);
        }
    }

    /** How many requests for a name have reached the loader. */
    public static Result requests(String name, String loader) {
        return ended(Ending.of(slot(loader).requests(name)));
    }

    /** Begins a {@code new} step. */
    public static Call instantiate(String name) {
        return new Call(name, "<init>");
    }

    /** Begins a {@code call} step. */
    public static Call call(String name, String method) {
        return new Call(name, method);
    }

    /** Makes a jar hold what another was declared with. */
    public static Result replace(String jar, String with) {
        jar(jar).replaceWith(jar(with));
        return ended(Ending.OK);
    }

    /** Lets go of what a variable holds. */
    public static Result dropVariable(String variable) {
        VARIABLES.put(variable, null);
        return ended(Ending.OK);
    }

    /** Lets go of a loader. */
    public static Result dropLoader(String loader) {
        collector().drop(slot(loader));
        return ended(Ending.OK);
    }

    /** Collects until nothing more goes. */
    public static Result gc() {
        collector().collect();
        return ended(Ending.OK);
    }

    /** Whether the class that a loader defined has been unloaded. */
    public static Result unloaded(String name, String loader) {
        return ended(Ending.of(slot(loader).unloaded(name)));
    }

    private static Result returned(Object value) throws Unsupported {
        return ended(Ending.of(value));
    }

    static Result threw(Throwable thrown) throws Unsupported {
        return ended(Ending.thrown(thrown));
    }

    static Result ended(Ending ending) {
        report.step(ending);
        return new Result(ending.value);
    }

    static Jar jar(String name) {
        Jar jar = JARS.get(name);
        return jar != null ? jar : JARS.put(name, new Jar());
    }

    static Slot slot(String name) {
        Slot slot = SLOTS.get(name);
        return slot != null ? slot : SLOTS.put(name, new Slot(name));
    }

    private static Collector collector() {
        return collector != null ? collector : (collector = new Collector());
    }

    /** Reads a file of the test's folder, which is the working directory. */
    static byte[] read(String file) throws IOException {
        FileInputStream in = new FileInputStream(file);
        byte[] bytes = new byte[in.available()];
        for (int done = 0, more; done < bytes.length; done += more) {
            more = in.read(bytes, done, bytes.length - done);
            if (more < 0) throw new IOException(file + " ends early");
        }
        in.close();
        return bytes;
    }

    /** A step's result, which is gone unless a variable keeps it. */
    public static final class Result {
        private final Object value;

        Result(Object value) {
            this.value = value;
        }

        /** Keeps it reachable. */
        public void keepAs(String variable) {
            VARIABLES.put(variable, value);
        }
    }
}
