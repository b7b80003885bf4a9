package loaderspec.driver;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import loaderspec.loaders.Collector;
import loaderspec.loaders.Ending;
import loaderspec.loaders.Linker;
import loaderspec.loaders.Log;
import loaderspec.loaders.Slot;
import loaderspec.loaders.Unsupported;
import loaderspec.pipe.Replies;

/** One run of one plan. Only its variables and loaders outlive a step: no result and no exception does. */
final class Run implements Log {
    /** A class is held while it waits for a compiler thread, so a logged run gives survivors some time. */
    private static final int PAUSE_MILLIS = 20;

    /** Endless recursion makes a scenario's own methods hot, and their turn may be long in coming. */
    private static final int PAUSES_AFTER_RECURSION = 50;

    private final Requests in;
    private final Replies replies;
    private final Prints prints;
    private final boolean logged;
    private final Scene scene;
    private final Object[] variables;
    private final Collector collector = new Collector();

    /** The current step's events. They are sent after it, when the stack has room for certain. */
    private final List<String> events = new ArrayList<>();

    private int pauses = 1;

    Run(Requests in, Replies replies, Prints prints) {
        this.in = in;
        this.replies = replies;
        this.prints = prints;
        logged = in.flag();
        scene = new Scene(in);
        variables = new Object[in.number()];
    }

    @Override
    public void event(String kind, String name, Slot loader) {
        events.add(kind + " " + name + "@" + loader.name);
    }

    void run() throws IOException {
        try {
            for (int operation; (operation = in.number()) != '.'; ) {
                switch (operation) {
                    case '+': scene.createLoader(logged ? this : null); break;
                    case 'Q': scene.slot().countRequests(in.string()); break;
                    case 'U': scene.slot().watchUnloading(in.string()); break;
                    default: step(operation);
                }
            }
        } catch (Unsupported unsupported) {
            prints.send(replies);
            replies.send("unsupported " + unsupported.getMessage());
        }
    }

    private void step(int operation) throws IOException, Unsupported {
        int keep = in.number();
        Ending ending;
        try {
            ending = perform(operation);
        } catch (Throwable thrown) {
            ending = Ending.thrown(thrown);
            if (thrown instanceof StackOverflowError) {
                prints.install();
                pauses = PAUSES_AFTER_RECURSION;
            }
        }
        if (keep > 0) variables[keep - 1] = ending.value;

        prints.send(replies);
        for (int i = 0; i < events.size(); i++) replies.send(events.get(i));
        events.clear();
        replies.send(ending.text);
        // A logged run shows at which step a JVM hangs or crashes.
        if (logged) replies.flush();
    }

    /** Every operation reads all its operands before it does anything that can throw. */
    private Ending perform(int operation) throws Throwable {
        switch (operation) {
            case 'x': scene.jar().replaceWith(scene.jar()); return Ending.OK;
            case 'v': variables[in.number()] = null; return Ending.OK;
            case 'd': collector.drop(scene.slot()); return Ending.OK;
            case 'g': collect(); return Ending.OK;
            case 's': return Ending.of(Class.forName(in.string(), false, ClassLoader.getSystemClassLoader()));
            default: return perform(operation, scene.slot(), in.string());
        }
    }

    private Ending perform(int operation, Slot slot, String name) throws Throwable {
        switch (operation) {
            case 'l': return Ending.of(Class.forName(name, false, slot.loader));
            case 'i': return Ending.of(Class.forName(name, true, slot.loader));
            case 'k': return Ending.of(Linker.link(Class.forName(name, false, slot.loader)));
            case 'n': return Ending.of(Handles.instantiate(Class.forName(name, true, slot.loader)));
            case 'c': return call(slot, name);
            case 'L': return Ending.of(slot.declared().request(name));
            case 'R': return Ending.of(slot.declared().requestAndResolve(name));
            case 'F': return Ending.of(slot.declared().loaded(name));
            case 'D': return Ending.of(slot.declared().define(name, scene.jar().read(in.string())));
            case 'q': return Ending.of(slot.requests(name));
            case 'u': return Ending.of(slot.unloaded(name));
            default: throw new Unsupported("the operation " + (char) operation);
        }
    }

    private Ending call(Slot slot, String name) throws Throwable {
        String method = in.string();
        int declared = in.number();
        Object[] arguments = new Object[in.number()];
        for (int i = 0; i < arguments.length; i++) {
            int kind = in.number();
            arguments[i] = kind == 'v' ? variables[in.number()] : kind == 's' ? in.string() : null;
        }
        return Handles.call(Class.forName(name, true, slot.loader), method, arguments, declared);
    }

    private void collect() throws InterruptedException {
        collector.collect();
        for (int i = 0; logged && i < pauses && collector.hasSurvivors(); i++) {
            Thread.sleep(PAUSE_MILLIS);
            collector.collect();
        }
    }
}
