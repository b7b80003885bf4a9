package loaderspec.loaders;

import java.lang.ref.WeakReference;

/** The {@code drop} and {@code gc} steps. A dropped loader is held between collections, so only they unload. */
public final class Collector {
    private Dropped dropped;

    /** Lets go of a loader. */
    public void drop(Slot slot) {
        dropped = new Dropped(slot.loader, dropped);
        slot.loader = null;
    }

    /** Collects until nothing more goes. */
    public void collect() {
        int alive = hold(false);
        int before;
        do {
            before = alive;
            System.gc();
            alive = hold(false);
        } while (0 < alive && alive < before);
        hold(true);
    }

    /** Whether a dropped loader is still there. */
    public boolean hasSurvivors() {
        return hold(true) > 0;
    }

    /** Holds or releases the dropped loaders that are still there, and counts them. */
    private int hold(boolean held) {
        int alive = 0;
        for (Dropped each = dropped; each != null; each = each.next) {
            each.held = held ? each.get() : null;
            if (each.get() != null) alive++;
        }
        return alive;
    }

    private static final class Dropped extends WeakReference<ClassLoader> {
        final Dropped next;
        ClassLoader held;

        Dropped(ClassLoader loader, Dropped next) {
            super(loader);
            this.next = next;
            held = loader;
        }
    }
}
