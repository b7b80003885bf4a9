package loaderspec.loaders;

import java.lang.ref.WeakReference;

/** The {@code drop} and {@code gc} steps. A dropped loader is held between collections, so only they unload. */
public final class Collector {
    /** A compiler thread can hold a class for a moment, and this is how long we wait for it. */
    private static final int PAUSE_MILLIS = 20;

    private Dropped dropped;

    /** Lets go of a loader. */
    public void drop(Slot slot) {
        dropped = new Dropped(slot.loader, dropped);
        slot.loader = null;
    }

    /**
     * Collects until nothing more goes. If {@code patient}, a dropped loader has to survive two
     * collections in a row, with a pause between them.
     */
    public void collect(boolean patient) throws InterruptedException {
        int alive = hold(false);
        for (int fruitless = 0; fruitless < (patient ? 2 : 1); ) {
            if (fruitless > 0) Thread.sleep(PAUSE_MILLIS);
            System.gc();
            int before = alive;
            alive = hold(false);
            if (alive == 0) break;
            fruitless = alive < before ? 0 : fruitless + 1;
        }
        hold(true);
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
