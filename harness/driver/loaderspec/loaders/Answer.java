package loaderspec.loaders;

/** How a loader misbehaves when it is asked for one name. */
public class Answer {
    final String name;
    Answer next;
    private final String instead;

    /** Looks {@code instead} up, or returns null if that is null. */
    public Answer(String name, String instead) {
        this.name = name;
        this.instead = instead;
    }

    /** A subclass overrides this to make the loader throw. */
    protected Throwable failure() {
        return null;
    }

    /** Throws the failure, or gives the name to look up. */
    final String obey() {
        Throwable failure = failure();
        if (failure != null) Answer.<Error>throwUnchecked(failure);
        return instead;
    }

    final boolean isNull() {
        return instead == null;
    }

    // The JVM knows nothing of checked exceptions, and scenarios show what it does with them.
    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void throwUnchecked(Throwable failure) throws T {
        throw (T) failure;
    }
}
