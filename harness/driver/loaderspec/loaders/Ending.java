package loaderspec.loaders;

/** How a step ended, in the words of the driver's protocol. */
public final class Ending {
    /** No result. */
    public static final Ending OK = new Ending("ok", null);

    /** The words. */
    public final String text;

    /** What a variable would keep: the class, string or instance, or else null. */
    public final Object value;

    private Ending(String text, Object value) {
        this.text = text;
        this.value = value;
    }

    /** A number. */
    public static Ending of(int value) {
        return new Ending("int " + value, null);
    }

    /** A boolean. */
    public static Ending of(boolean value) {
        return new Ending(value ? "boolean true" : "boolean false", null);
    }

    /** A reference. */
    public static Ending of(Object value) throws Unsupported {
        if (value == null) return new Ending("null", null);
        if (value instanceof String) return new Ending("string " + (String) value, value);
        if (value instanceof Class) return new Ending(identify("class ", (Class<?>) value), value);
        // Which subclass a method handle has is the JDK's own affair.
        Class<?> type = value.getClass();
        for (Class<?> above = type; above != null; above = above.getSuperclass()) {
            if (above.getName().equals("java.lang.invoke.MethodHandle")) type = above;
        }
        return new Ending(identify("instance ", type), value);
    }

    /** A throwable, which is not kept because its stack trace would keep classes alive. */
    public static Ending thrown(Throwable thrown) throws Unsupported {
        if (thrown instanceof Unsupported) throw (Unsupported) thrown;
        return new Ending("throws " + thrown.getClass().getName(), null);
    }

    private static String identify(String kind, Class<?> type) throws Unsupported {
        Slot definer = Slot.of(type.getClassLoader());
        if (definer == null) throw new Unsupported(type.getName() + ", whose loader is not the scenario's");
        return kind + type.getName() + "@" + definer.name;
    }
}
