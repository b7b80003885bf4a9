package loaderspec.loaders;

/** One place where a loader looks, and the names for which it does. */
public final class Source {
    /** The loader to ask, or null for the own path. */
    final Slot from;

    private final Items<String> only = new Items<>();
    private final Items<String> except = new Items<>();

    Source(Slot from) {
        this.from = from;
    }

    /** Admits the names that match {@code a.B}, {@code a.*} or {@code a.**}, and from now on only such. */
    public void only(String pattern) {
        only.add(pattern);
    }

    /** Admits no name that matches the pattern. */
    public void except(String pattern) {
        except.add(pattern);
    }

    boolean admits(String name) {
        return (only.size() == 0 || matchesAny(only, name)) && !matchesAny(except, name);
    }

    private static boolean matchesAny(Items<String> patterns, String name) {
        for (int i = 0; i < patterns.size(); i++) {
            if (matches(patterns.get(i), name)) return true;
        }
        return false;
    }

    private static boolean matches(String pattern, String name) {
        if (!pattern.endsWith("*")) return pattern.equals(name);
        int prefix = pattern.lastIndexOf('.') + 1;
        if (!name.regionMatches(0, pattern, 0, prefix)) return false;
        return pattern.endsWith("**") || name.indexOf('.', prefix) < 0;
    }
}
