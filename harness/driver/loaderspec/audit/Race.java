package loaderspec.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Threads that ask one loader for the same fresh classes. Luck alone rarely shows a race, so three kinds
 * of round force the interleaving, each in a way that can also come about by itself.
 */
final class Race {
    private static final int CROWD = 8;

    /** A crowd starts no further round after this long, however slow the loader is. */
    private static final int CROWD_MILLIS = 3_000;

    /** How long a thread has to stay put to count as blocked, and how long we wait for that. */
    private static final int SETTLED_MILLIS = 5;
    private static final int SETTLING_MILLIS = 500;

    /** How long all threads have to be blocked to count as deadlocked, and how long they may run at all. */
    private static final int DEADLOCK_MILLIS = 2_000;
    private static final int STUCK_MILLIS = 15_000;

    private final Subject subject;
    private final ClassLoader loader;
    private final Map<String, Class<?>> loaded = new ConcurrentHashMap<>();
    private final AtomicReference<String> failure = new AtomicReference<>();
    private final AtomicInteger requests = new AtomicInteger();
    private final List<Thread> threads = new ArrayList<>();

    Race(Subject subject) {
        this.subject = subject;
        loader = subject.loader;
    }

    /**
     * Runs rounds on the classes or packages {@code prefix0}, {@code prefix1} and so on. The reply is
     * {@code ok}, {@code differs}, {@code null}, {@code throws …} or {@code deadlock} with each thread's place.
     */
    String run(String kind, String prefix, int classes) throws InterruptedException {
        if (kind.equals("alone")) return alone(prefix + 0);
        if (kind.equals("crowd")) return crowd(prefix, classes, false);
        if (kind.equals("scatter")) return crowd(prefix, classes, true);
        String reply = "ok";
        for (int i = 0; i < classes && reply.equals("ok"); i++) {
            if (kind.equals("monitor")) reply = underMonitor(prefix + i);
            else if (kind.equals("superclass")) reply = atSuperclass(prefix + i);
            else reply = atPackage(prefix + i);
        }
        return reply;
    }

    /** No race, but a request that may block its own thread. */
    private String alone(String name) throws InterruptedException {
        racer(() -> request(name, false)).start();
        return finish();
    }

    /**
     * The JVM holds the monitor of a loader that is not parallel capable whenever it asks it or defines
     * for it. Here one thread has got that far for {@code Class.forName} when another calls directly.
     */
    private String underMonitor(String name) throws InterruptedException {
        Thread direct = racer(() -> request(name, false));
        racer(() -> {
            synchronized (loader) {
                direct.start();
                settle(direct);
                request(name, true);
            }
        }).start();
        return finish();
    }

    /** One thread is in {@code defineClass}, asking the parent for the superclass, when another calls. */
    private String atSuperclass(String name) throws InterruptedException {
        Thread second = racer(() -> request(name, false));
        Thread first = racer(() -> request(name, false));
        subject.parent.onRequest = asked -> {
            if (Thread.currentThread() != first || !asked.equals(name + "Base")) return;
            if (second.getState() == Thread.State.NEW) second.start();
            settle(second);
        };
        first.start();
        return finish();
    }

    /**
     * Two threads ask for different classes of a new package, and both see that it is new before either
     * defines it. They are held up at the table of packages or, on Java 8, when the first asks the parent.
     */
    private String atPackage(String name) throws InterruptedException {
        // The loader may be a wrapper, so a class of another package has to show who defines.
        String sample = name + "_definer.Any";
        racer(() -> request(sample, false)).start();
        String reply = finish();
        if (!reply.equals("ok")) return reply;

        Thread second = racer(() -> request(name + ".Second", false));
        Thread first = racer(() -> request(name + ".First", false));
        Runnable overtake = () -> {
            if (second.getState() == Thread.State.NEW) second.start();
            settle(second);
        };
        ConcurrentHashMap<String, ?> packages = Packages.of(loaded.get(sample).getClassLoader());
        if (packages == null) {
            subject.parent.onPackageRequest = asked -> {
                if (Thread.currentThread() == first && asked.equals(name)) overtake.run();
            };
            first.start();
        } else {
            // While an entry is being computed, it can be read as absent but not written.
            racer(() -> packages.computeIfAbsent(name, absent -> {
                first.start();
                settle(first);
                overtake.run();
                return null;
            })).start();
        }
        return finish();
    }

    /**
     * Threads are released together, either all on one class or each on another, so that they take different
     * ways through the loader. Most call directly, since the JVM would lock for them.
     */
    private String crowd(String prefix, int classes, boolean scattered) throws InterruptedException {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(CROWD_MILLIS);
        Phaser together = new Phaser(CROWD) {
            @Override
            protected boolean onAdvance(int round, int parties) {
                return round == classes || failure.get() != null || System.nanoTime() - end > 0;
            }
        };
        for (int number = 0; number < CROWD; number++) {
            int offset = scattered ? number * (classes / CROWD + 1) : 0;
            boolean throughJvm = number % 4 == 3;
            racer(() -> {
                for (int i = 0; together.arriveAndAwaitAdvance() >= 0 && !together.isTerminated(); i++) {
                    request(prefix + (i + offset) % classes, throughJvm);
                }
            }).start();
        }
        return finish();
    }

    private void request(String name, boolean throughJvm) {
        requests.incrementAndGet();
        try {
            Class<?> found = throughJvm ? Class.forName(name, false, loader) : loader.loadClass(name);
            if (found == null) fail("null");
            else if (loaded.computeIfAbsent(name, absent -> found) != found) fail("differs");
        } catch (Throwable thrown) {
            fail(Subject.threw(thrown));
        }
    }

    private void fail(String reply) {
        failure.compareAndSet(null, reply);
    }

    private Thread racer(Runnable work) {
        Thread thread = new Thread(work, "racer");
        threads.add(thread);
        return thread;
    }

    /** Waits until a thread has ended or stays blocked. */
    private static void settle(Thread thread) {
        try {
            for (int waited = 0, still = 0; waited < SETTLING_MILLIS && still < SETTLED_MILLIS; waited++) {
                thread.join(1);
                still = isBlocked(thread) ? still + 1 : 0;
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Waits for the round's threads, and says how it went. */
    private String finish() throws InterruptedException {
        int progress = requests.get();
        for (int stuck = 0, blocked = 0; stuck < STUCK_MILLIS && blocked < DEADLOCK_MILLIS; ) {
            // A round lists a thread before the one that starts it, so that one is looked at first.
            if (!threads.get(threads.size() - 1).isAlive() && threads.stream().noneMatch(Thread::isAlive)) {
                threads.clear();
                return failure.get() == null ? "ok" : failure.get();
            }
            Thread.sleep(1);
            stuck = requests.get() == progress ? stuck + 1 : 0;
            blocked = stuck > 0 && threads.stream().allMatch(Race::isBlocked) ? blocked + 1 : 0;
            progress = requests.get();
        }
        StringBuilder reply = new StringBuilder("deadlock");
        threads.stream().map(Race::place).filter(place -> place != null).distinct().forEach(reply::append);
        return reply.toString();
    }

    private static boolean isBlocked(Thread thread) {
        Thread.State state = thread.getState();
        return state != Thread.State.RUNNABLE && state != Thread.State.TIMED_WAITING;
    }

    /** Where a thread is in the user's code, after a space, or null if it is not in there. */
    private static String place(Thread thread) {
        for (StackTraceElement frame : thread.getStackTrace()) {
            String type = frame.getClassName();
            if (type.startsWith("loaderspec.")) return null;
            if (!type.matches("(java|jdk|sun)\\..*")) {
                return " " + type + "." + frame.getMethodName() + ":" + frame.getLineNumber();
            }
        }
        return null;
    }
}
