package loaderspec.loaders;

/** One place where a loader looks, and the names for which it does. */
public final class Source {
    /** The loader to ask, or null for the own path. */
    final Slot from;

    Source next;
    private String[] only;
    private String[] except;

    Source(Slot from) {
        this.from = from;
    }

    /** Admits only the names that match a pattern: {@code a.B}, {@code a.*} or {@code a.**}. */
    public Source only(String... patterns) {
        only = patterns.length == 0 ? null : patterns;
        return this;
    }

    /** Admits no name that matches a pattern. */
    public Source except(String... patterns) {
        except = patterns;
        return this;
    }

    boolean admits(String name) {
        return (only == null || matchesAny(only, name)) && (except == null || !matchesAny(except, name));
    }

    private static boolean matchesAny(String[] patterns, String name) {
        for (String pattern : patterns) {
            if (matches(pattern, name)) return true;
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
