package loaderspec.driver;

import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loaderspec.loaders.Slot;
import loaderspec.loaders.Watcher;

/** What has happened to one loader: its requests, its classes and, if the run is logged, its events. */
final class Journal implements Watcher {
    private final Map<String, int[]> requests = new HashMap<>();
    private final Map<String, WeakReference<Class<?>>> classes = new HashMap<>();

    /** The current step's events, shared by all loaders, or null. */
    private final List<String[]> events;

    Journal(List<String[]> events) {
        this.events = events;
    }

    @Override
    public void askedByJvm(Slot loader, String name) {
        if (events != null) events.add(new String[] {"request", loader.name, name});
    }

    @Override
    public void requested(Slot loader, String name) {
        int[] count = requests.get(name);
        if (count == null) requests.put(name, count = new int[1]);
        count[0]++;
    }

    @Override
    public void defined(Slot loader, Class<?> defined) {
        classes.put(defined.getName(), new WeakReference<Class<?>>(defined));
        if (events != null) events.add(new String[] {"definition", loader.name, defined.getName()});
    }

    int requests(String name) {
        int[] count = requests.get(name);
        return count == null ? 0 : count[0];
    }

    boolean unloaded(String name) {
        WeakReference<Class<?>> defined = classes.get(name);
        return defined != null && defined.get() == null;
    }
}
