import java.util.Iterator;

/** Overriding, hiding, default methods, bridges, and a call from a constructor. */
public class Main {
    interface Top {
        static String kind() {
            return "static";
        }

        default String who() {
            return "top";
        }
    }

    interface Left extends Top {
        @Override
        default String who() {
            return "left<" + Top.super.who();
        }
    }

    interface Right extends Top {}

    abstract static class Base implements Right, Left, Cloneable {
        String label = "base";

        Base() {
            System.out.println("during construction: " + size());
        }

        abstract int size();

        Object copy() throws CloneNotSupportedException {
            return clone();
        }
    }

    static final class Countdown extends Base implements Iterable<Integer>, Comparable<Countdown> {
        String label = "countdown";
        int from = 3;

        @Override
        int size() {
            return from;
        }

        @Override
        Countdown copy() throws CloneNotSupportedException {
            return (Countdown) super.copy();
        }

        @Override
        public int compareTo(Countdown other) {
            return from - other.from;
        }

        @Override
        public Iterator<Integer> iterator() {
            return new Iterator<Integer>() {
                @Override
                public boolean hasNext() {
                    return from > 0;
                }

                @Override
                public Integer next() {
                    return from--;
                }
            };
        }
    }

    public static void main(String[] args) throws Exception {
        Countdown countdown = new Countdown();
        Base base = countdown;
        Right right = countdown;
        System.out.println(base.label + " " + countdown.label + " " + right.who() + " " + Top.kind());
        Countdown copy = (Countdown) base.copy();
        for (int n : countdown) {
            System.out.println(n);
        }
        Comparable<Countdown> comparable = copy;
        System.out.println(comparable.compareTo(countdown));
        try {
            countdown.iterator().remove();
        } catch (UnsupportedOperationException e) {
            System.out.println("the default remove refuses");
        }
    }
}
