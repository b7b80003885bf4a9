package loaderspec.driver;

import loaderspec.loaders.Answer;
import loaderspec.loaders.Jar;
import loaderspec.loaders.Loader;
import loaderspec.loaders.Log;
import loaderspec.loaders.Slot;
import loaderspec.loaders.Source;
import loaderspec.loaders.Unsupported;

/** The jars and loaders of one plan, built from its declarations. */
final class Scene {
    private final Requests in;
    private final Jar[] jars;
    private final Slot[] slots;

    Scene(Requests in) {
        this.in = in;
        jars = new Jar[in.number()];
        for (int i = 0; i < jars.length; i++) {
            jars[i] = new Jar();
            for (int entries = in.number(); entries > 0; entries--) jars[i].add(in.string(), in.bytes());
        }
        slots = new Slot[3 + in.number()];
        slots[0] = Slot.BOOTSTRAP;
        slots[1] = Slot.PLATFORM;
        slots[2] = Slot.APP;
        for (int i = 3; i < slots.length; i++) slots[i] = new Slot(in.string());
    }

    /** Reads a jar's number. */
    Jar jar() {
        return jars[in.number()];
    }

    /** Reads a loader's number. */
    Slot slot() {
        return slots[in.number()];
    }

    /** Reads a declaration and creates its loader. */
    void createLoader(Log log) throws Unsupported {
        Slot slot = slot();
        Loader loader = in.flag() ? slot.adoptSystemLoader(log) : slot.create(slot(), log);
        if (in.flag()) loader.uncached();
        for (int jars = in.number(); jars > 0; jars--) loader.path(jar());
        for (int sources = in.number(); sources > 0; sources--) {
            Source source = loader.lookup(in.flag() ? slot() : null);
            for (int patterns = in.number(); patterns > 0; patterns--) source.only(in.string());
            for (int patterns = in.number(); patterns > 0; patterns--) source.except(in.string());
        }
        for (int answers = in.number(); answers > 0; answers--) loader.answer(in.string(), answer());
    }

    private Answer answer() throws Unsupported {
        switch (in.number()) {
            case 'n': return Answer.NULL;
            case 'o': return Answer.other(in.string());
            default: return Answer.throwing(in.string());
        }
    }
}
