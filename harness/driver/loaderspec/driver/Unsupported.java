package loaderspec.driver;

/** A plan asks for something that the driver cannot do. This ends the run and is no outcome. */
final class Unsupported extends Exception {
    private static final long serialVersionUID = 1;

    Unsupported(String what) {
        super(what);
    }
}
