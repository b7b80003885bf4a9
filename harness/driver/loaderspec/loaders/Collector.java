package loaderspec.loaders;

import java.lang.ref.WeakReference;

/** The {@code drop} and {@code gc} steps. Dropped loaders are held in between, so only gc unloads. */
public final class Collector {
    private Dropped dropped;

    /** Written only so that no compiler leaves an allocation out. */
    private Object allocated;

    /** Lets go of a loader. */
    public void drop(Slot slot) {
        dropped = new Dropped(slot.loader, dropped);
        slot.loader = null;
    }

    /** Collects until nothing more goes. */
    public void collect() {
        forgetLastException();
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

    /**
     * When compiled code has caught an exception, HotSpot may still have it in the slot through which its
     * runtime returns objects, and its stack trace holds classes. Making an array of arrays reuses that slot.
     */
    private void forgetLastException() {
        allocated = new Object[1][1];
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
