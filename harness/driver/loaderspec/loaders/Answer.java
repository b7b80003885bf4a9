package loaderspec.loaders;

/** How a loader misbehaves when it is asked for one name. */
public final class Answer {
    /** It returns null. */
    public static final Answer NULL = new Answer(null, null);

    private final String instead;
    private final Class<?> thrown;

    private Answer(String instead, Class<?> thrown) {
        this.instead = instead;
        this.thrown = thrown;
    }

    /** It looks up another name. */
    public static Answer other(String name) {
        return new Answer(name, null);
    }

    /** It throws a new instance of a class of the JDK. */
    public static Answer throwing(String name) throws Unsupported {
        try {
            Answer answer = new Answer(null, Class.forName(name, false, Slot.PLATFORM.loader));
            answer.instantiate();
            return answer;
        } catch (ReflectiveOperationException | ClassCastException unfit) {
            throw new Unsupported("a loader that throws " + name + ": " + unfit);
        }
    }

    /** Throws, or gives the name to look up, or null. */
    String obey() {
        if (thrown == null) return instead;
        Throwable failure;
        try {
            failure = instantiate();
        } catch (ReflectiveOperationException exhausted) {
            // It worked when it was declared, so the stack or the heap has run out.
            failure = exhausted.getCause();
        }
        throw Answer.<Error>unchecked(failure);
    }

    private Throwable instantiate() throws ReflectiveOperationException {
        return (Throwable) thrown.getConstructor().newInstance();
    }

    // The JVM knows nothing of checked exceptions, and scenarios show what it does with them.
    @SuppressWarnings("unchecked")
    private static <T extends Throwable> T unchecked(Throwable failure) throws T {
        throw (T) failure;
    }
}
