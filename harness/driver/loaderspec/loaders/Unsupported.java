package loaderspec.loaders;

/** A scenario asks for something that cannot be done here. This ends the run and is no outcome. */
public final class Unsupported extends Exception {
    private static final long serialVersionUID = 1;

    /** Names what cannot be done. */
    public Unsupported(String what) {
        super(what);
    }

    /** A step can reach only what is public. */
    public static Unsupported notPublic(String what) {
        return new Unsupported("a step on " + what + ", which is not public");
    }
}
