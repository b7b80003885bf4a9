package loaderspec.driver;

/** A step's result that is no object, as opposed to a box that a method returned. */
final class Primitive {
    static final Primitive VOID = new Primitive("ok");

    /** The reply that reports it. */
    final String[] reply;

    private Primitive(String... reply) {
        this.reply = reply;
    }

    static Primitive of(int value) {
        return new Primitive("int", String.valueOf(value));
    }

    static Primitive of(boolean value) {
        return new Primitive("boolean", String.valueOf(value));
    }
}
