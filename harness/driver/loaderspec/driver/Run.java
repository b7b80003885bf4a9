package loaderspec.driver;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import loaderspec.loaders.Collector;
import loaderspec.loaders.Loader;
import loaderspec.pipe.Replies;

/** One run of one plan. Only its variables and loaders outlive a step: no result and no exception does. */
final class Run {
    private final Requests in;
    private final Replies replies;
    private final Prints prints;

    /** The current step's events, or null if the run is not logged. */
    private final List<String[]> events;

    private final Scene scene;
    private final Object[] variables;
    private final Collector collector = new Collector();

    Run(Requests in, Replies replies, Prints prints) {
        this.in = in;
        this.replies = replies;
        this.prints = prints;
        events = in.flag() ? new ArrayList<String[]>() : null;
        scene = new Scene(in, events);
        variables = new Object[in.number()];
    }

    void run() throws IOException {
        try {
            for (int operation; (operation = in.number()) != '.'; ) {
                if (operation == '+') scene.createLoader();
                else step(operation);
            }
        } catch (Unsupported unsupported) {
            prints.send(replies);
            replies.send("unsupported", unsupported.getMessage());
        }
    }

    private void step(int operation) throws IOException, Unsupported {
        int keep = in.number();
        Object result = null;
        String[] reply;
        try {
            result = perform(operation);
            reply = describe(result);
        } catch (Unsupported unsupported) {
            throw unsupported;
        } catch (Throwable thrown) {
            reply = new String[] {"throws", thrown.getClass().getName()};
            if (thrown instanceof StackOverflowError) prints.install();
        }
        if (keep > 0) variables[keep - 1] = result instanceof Primitive ? null : result;

        prints.send(replies);
        if (events != null) {
            for (String[] event : events) replies.send(event);
            events.clear();
        }
        replies.send(reply);
        // A logged run shows at which step a JVM hangs or crashes.
        if (events != null) replies.flush();
    }

    /** Every operation reads all its operands before it does anything that can throw. */
    private Object perform(int operation) throws Throwable {
        switch (operation) {
            case 'x':
                scene.jars[in.number()].replaceWith(scene.jars[in.number()]);
                return Primitive.VOID;
            case 'v':
                variables[in.number()] = null;
                return Primitive.VOID;
            case 'd':
                collector.drop(scene.slots[in.number()]);
                return Primitive.VOID;
            case 'g':
                collector.collect(events != null);
                return Primitive.VOID;
            case 's':
                return Class.forName(in.string(), false, ClassLoader.getSystemClassLoader());
            default:
                return perform(operation, in.string(), in.number());
        }
    }

    private Object perform(int operation, String name, int number) throws Throwable {
        ClassLoader loader = scene.slots[number].loader;
        switch (operation) {
            case 'l': return Class.forName(name, false, loader);
            case 'i': return Class.forName(name, true, loader);
            case 'k': return link(name, loader);
            case 'n': return Handles.instantiate(Class.forName(name, true, loader));
            case 'c': return call(name, loader);
            case 'L': return declared(loader).loadClass(name, false);
            case 'R': return declared(loader).loadAndResolve(name);
            case 'F': return declared(loader).loaded(name);
            case 'D': return declared(loader).define(name, scene.jars[in.number()].read(in.string()));
            case 'q': return Primitive.of(scene.journals[number].requests(name));
            case 'u': return Primitive.of(scene.journals[number].unloaded(name));
            default: throw new Unsupported("the operation " + (char) operation);
        }
    }

    private static Class<?> link(String name, ClassLoader loader) throws Throwable {
        Class<?> loaded = Class.forName(name, false, loader);
        Handles.link(loaded);
        return loaded;
    }

    private Object call(String name, ClassLoader loader) throws Throwable {
        String method = in.string();
        int declared = in.number();
        Object[] arguments = new Object[in.number()];
        for (int i = 0; i < arguments.length; i++) {
            int kind = in.number();
            arguments[i] = kind == 'v' ? variables[in.number()] : kind == 's' ? in.string() : null;
        }
        return Handles.call(Class.forName(name, true, loader), method, arguments, declared);
    }

    private static Loader declared(ClassLoader loader) throws Unsupported {
        if (loader instanceof Loader) return (Loader) loader;
        throw new Unsupported("a direct call of a built-in loader");
    }

    private String[] describe(Object result) throws Unsupported {
        if (result == null) return new String[] {"null"};
        if (result instanceof Primitive) return ((Primitive) result).reply;
        if (result instanceof String) return new String[] {"string", (String) result};
        if (result instanceof Class) return describe("class", (Class<?>) result);
        return describe("instance", result instanceof MethodHandle ? MethodHandle.class : result.getClass());
    }

    private String[] describe(String kind, Class<?> type) throws Unsupported {
        return new String[] {kind, scene.definerOf(type), type.getName()};
    }
}
