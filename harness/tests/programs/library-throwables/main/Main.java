import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ConcurrentModificationException;
import java.util.NoSuchElementException;

/** Messages, causes, stack traces and the hierarchy of the Throwable types. */
public class Main {
    static final class Quiet extends Exception {
        private static final long serialVersionUID = 1;

        Quiet() {
            super("quiet", null, false, false);
        }

        @Override
        public String getMessage() {
            return "very " + super.getMessage();
        }
    }

    static Throwable made() {
        return new Error();
    }

    public static void main(String[] args) {
        Throwable root = new IOException("root");
        Throwable wrapper = new RuntimeException(root);
        System.out.println(wrapper + " | " + wrapper.getLocalizedMessage() + " | " + (wrapper.getCause() == root) + " " + root.getCause());
        Report.attempt("first cause", () -> new NoClassDefFoundError("late").initCause(root).getCause());
        Report.attempt("second cause", () -> wrapper.initCause(root));
        Report.attempt("own cause", () -> root.initCause(root));
        System.out.println(new ClassNotFoundException("p.A", root).getException() + " " + new ExceptionInInitializerError(root).getException());
        System.out.println(new InvocationTargetException(root).getTargetException() + " " + new AssertionError(42).getMessage());

        Quiet quiet = new Quiet();
        quiet.addSuppressed(root);
        System.out.println(quiet + " " + quiet.getSuppressed().length + " " + quiet.getStackTrace().length);
        for (StackTraceElement frame : made().getStackTrace()) {
            System.out.println(frame.getClassName() + " " + frame.getMethodName() + " " + frame.getFileName() + " " + frame.getLineNumber());
        }
        new IllegalStateException("outer", root).printStackTrace(System.out);
        wrapper.printStackTrace();

        for (Throwable t : new Throwable[] {
            new LinkageError("m", root), new ClassCircularityError(), new UnsupportedClassVersionError("m"), new VerifyError("m"),
            new AbstractMethodError(), new IllegalAccessError("m"), new InstantiationError(), new NoSuchFieldError("m"),
            new NoSuchMethodError("m"), new UnsatisfiedLinkError("m"), new BootstrapMethodError("m"), new OutOfMemoryError("m"),
            new InternalError("m"), new NoSuchMethodException("m"), new InstantiationException(), new IllegalAccessException("m"),
            new InterruptedException(), new SecurityException("m", root), new NumberFormatException("m"), new ClassCastException("m"),
            new ArrayIndexOutOfBoundsException("m"), new NoSuchElementException(), new ConcurrentModificationException("m"),
            new FileNotFoundException("m"), new UncheckedIOException("m", new IOException()), new TypeNotPresentException("p.A", root),
        }) {
            String line = t.getClass().getName();
            for (Class<?> type = t.getClass().getSuperclass(); type != Throwable.class; type = type.getSuperclass()) {
                line += " < " + type.getSimpleName();
            }
            System.out.println(line);
        }
    }
}
