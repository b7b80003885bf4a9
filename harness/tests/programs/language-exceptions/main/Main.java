import java.io.IOException;

/** Handlers, finally blocks, monitors and recovery from a full stack. */
public class Main {
    static int overwritten() {
        int value = 1;
        try {
            return value;
        } finally {
            value = 2;
            System.out.println("finally sees " + value);
        }
    }

    static void fail(int kind) throws IOException {
        switch (kind) {
            case 0: throw new IOException("checked");
            case 1: throw new IllegalStateException("unchecked");
            case 2: throw new AssertionError("error");
            case 3: throw null;
            default: return;
        }
    }

    static synchronized void locked(Object lock, int kind) throws IOException {
        synchronized (lock) {
            try {
                fail(kind);
            } finally {
                System.out.println("leaving " + kind);
            }
        }
    }

    static int descend(int depth) {
        return descend(depth + 1) + 1;
    }

    public static void main(String[] args) {
        System.out.println(overwritten());
        for (int kind = 0; kind < 5; kind++) {
            try {
                locked(Main.class, kind);
                System.out.println("nothing thrown");
            } catch (IOException | IllegalStateException e) {
                System.out.println("either " + e.getMessage());
            } catch (RuntimeException e) {
                System.out.println("runtime " + e.getClass().getName());
            } catch (Throwable t) {
                System.out.println("other " + t);
            }
        }
        try {
            try {
                fail(0);
            } finally {
                fail(1);
            }
        } catch (IOException | RuntimeException e) {
            System.out.println("the later one wins: " + e);
        }
        for (int round = 0; round < 2; round++) {
            try {
                descend(0);
            } catch (StackOverflowError e) {
                System.out.println("overflow " + round);
            }
        }
        assert args.length > 0 : "assertions are off by default";
    }
}
