import java.util.function.Supplier;

/** Member, local and anonymous classes reach their neighbours' private members and know their names. */
public class Main {
    private static int made;
    private String secret = "outer";

    private static final class Hidden {
        private long total = 1;

        private Hidden() {
            made++;
        }

        private String reveal() {
            return "hidden " + total;
        }
    }

    class Inner {
        private final String secret = "inner";

        class Deeper {
            String all() {
                return secret + " " + Main.this.secret;
            }
        }
    }

    static void describe(Class<?> type) {
        System.out.println(type.getName() + " [" + type.getSimpleName() + "] " + type.getCanonicalName());
        System.out.println(type.isMemberClass() + " " + type.isLocalClass() + " " + type.isAnonymousClass()
                + " " + type.getEnclosingClass() + " " + type.getDeclaringClass());
    }

    public static void main(String[] args) {
        Hidden hidden = new Hidden();
        hidden.total += 41;
        System.out.println(hidden.reveal() + " " + made);

        Main outer = new Main();
        Inner.Deeper deeper = outer.new Inner().new Deeper();
        outer.secret += "!";
        System.out.println(deeper.all());

        int captured = args.length + 7;
        class Local {
            int value() {
                return captured;
            }
        }
        Supplier<Integer> anonymous = new Supplier<Integer>() {
            private final int offset;

            {
                offset = captured * 10;
            }

            @Override
            public Integer get() {
                return new Local().value() + offset;
            }
        };
        System.out.println(anonymous.get());
        for (Class<?> type : new Class<?>[] {Main.class, Hidden.class, deeper.getClass(), Local.class, anonymous.getClass()}) {
            describe(type);
        }
    }
}
