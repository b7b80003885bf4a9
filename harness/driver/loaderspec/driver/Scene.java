package loaderspec.driver;

import java.lang.reflect.Constructor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loaderspec.loaders.Answer;
import loaderspec.loaders.Jar;
import loaderspec.loaders.Loader;
import loaderspec.loaders.Slot;

/** The jars and loaders of one plan, built from its declarations. Replies call a loader by its number. */
final class Scene {
    private static final int BUILT_IN = 3;
    private static final Slot BOOTSTRAP = Slot.bootstrap();
    private static final Slot PLATFORM = Slot.platform();
    private static final Slot APP = Slot.app();

    final MemoryJar[] jars;
    final Slot[] slots;
    final Journal[] journals;
    private final Requests in;

    Scene(Requests in, List<String[]> events) {
        this.in = in;
        jars = new MemoryJar[in.number()];
        for (int i = 0; i < jars.length; i++) jars[i] = new MemoryJar(in);
        slots = new Slot[in.number()];
        journals = new Journal[slots.length];
        slots[0] = BOOTSTRAP;
        slots[1] = PLATFORM;
        slots[2] = APP;
        for (int i = BUILT_IN; i < slots.length; i++) slots[i] = new Slot(String.valueOf(i));
        for (int i = 0; i < slots.length; i++) journals[i] = new Journal(events);
    }

    /** Reads a declaration and creates its loader. */
    void createLoader() throws Unsupported {
        int number = in.number();
        Slot slot = slots[number];
        Slot parent = slots[in.number()];
        Journal journal = journals[number];
        Loader loader = in.flag() ? slot.adoptSystemLoader(parent, journal) : slot.create(parent, journal);
        if (in.flag()) loader.uncached();

        Jar[] path = new Jar[in.number()];
        for (int i = 0; i < path.length; i++) path[i] = jars[in.number()];
        loader.path(path);

        for (int sources = in.number(); sources > 0; sources--) {
            Slot from = in.flag() ? slots[in.number()] : null;
            loader.lookup(from).only(in.strings()).except(in.strings());
        }
        for (int answers = in.number(); answers > 0; answers--) loader.answer(readAnswer());
    }

    private Answer readAnswer() throws Unsupported {
        String name = in.string();
        switch (in.number()) {
            case 'n': return new Answer(name, null);
            case 'o': return new Answer(name, in.string());
            default: return Failure.of(name, in.string());
        }
    }

    /** The number of a class's defining loader. */
    String definerOf(Class<?> defined) throws Unsupported {
        ClassLoader loader = defined.getClassLoader();
        if (loader instanceof Loader) return ((Loader) loader).slot().name;
        for (int i = 0; i < BUILT_IN; i++) {
            if (loader == slots[i].loader) return String.valueOf(i);
        }
        throw new Unsupported(defined.getName() + ", whose loader the scenario does not declare");
    }

    static final class MemoryJar implements Jar {
        private final Map<String, byte[]> declared = new HashMap<>();
        private Map<String, byte[]> current = declared;

        MemoryJar(Requests in) {
            for (int entries = in.number(); entries > 0; entries--) declared.put(in.string(), in.bytes());
        }

        @Override
        public byte[] read(String name) {
            return current.get(name);
        }

        void replaceWith(MemoryJar other) {
            current = other.declared;
        }
    }

    /** An answer that throws a new instance of a class of the JDK. */
    private static final class Failure extends Answer {
        private final Constructor<? extends Throwable> constructor;

        private Failure(String name, Constructor<? extends Throwable> constructor) {
            super(name, null);
            this.constructor = constructor;
        }

        static Answer of(String name, String thrown) throws Unsupported {
            try {
                Class<?> type = Class.forName(thrown, false, PLATFORM.loader);
                Constructor<? extends Throwable> constructor = type.asSubclass(Throwable.class).getConstructor();
                constructor.newInstance();
                return new Failure(name, constructor);
            } catch (ReflectiveOperationException | ClassCastException unfit) {
                throw new Unsupported("a loader that throws " + thrown + ": " + unfit);
            }
        }

        @Override
        protected Throwable failure() {
            try {
                return constructor.newInstance();
            } catch (ReflectiveOperationException overflow) {
                // It worked when it was declared, so the stack or the heap has run out.
                return overflow.getCause();
            }
        }
    }
}
