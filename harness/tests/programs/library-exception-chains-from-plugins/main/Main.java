import java.lang.reflect.InvocationTargetException;

/** How the wrappers that surround class loading carry a plugin's exception. */
public class Main {
    static String chain(Throwable t) {
        return t == null ? "end" : t.getClass().getSimpleName() + "(" + t.getMessage() + ") " + chain(t.getCause());
    }

    public static void main(String[] args) throws Exception {
        Object job = Plugins.create(new DirLoader("plugin", null, "plugin"), "Job");
        Throwable failure = null;
        try {
            job.getClass().getMethod("run").invoke(job);
        } catch (InvocationTargetException e) {
            failure = e.getTargetException();
            System.out.println(chain(e));
        }
        Throwable cause = failure;
        cause.printStackTrace(System.out);
        Report.attempt("runtime", () -> chain(new RuntimeException(cause)));
        Report.attempt("assertion", () -> chain(new AssertionError(cause)));
        Report.attempt("linkage", () -> chain(new LinkageError("link", cause)));
        Report.attempt("initialiser", () -> new ExceptionInInitializerError(cause).getException());
        Report.attempt("not found", () -> new ClassNotFoundException("X", cause).getException());
        Report.attempt("late cause 1", () -> new ClassNotFoundException("X").initCause(cause));
        Report.attempt("late cause 2", () -> chain(new NoClassDefFoundError("X").initCause(cause)));
        Report.attempt("late cause 3", () -> new ExceptionInInitializerError("X").initCause(cause));
        Report.attempt("late cause 4", () -> new InvocationTargetException(null).initCause(cause));
        Report.attempt("reflective", () -> chain(new ReflectiveOperationException(cause)));
        Report.attempt("security", () -> chain(new SecurityException("sealed", cause)));
        Report.attempt("bootstrap", () -> chain(new BootstrapMethodError(cause)));
        Report.attempt("type", () -> new TypeNotPresentException("X", cause).typeName());
        Report.attempt("constant", () -> new EnumConstantNotPresentException(Thread.State.class, "X").constantName());
        Report.attempt("frame", () -> {
            StackTraceElement top = new Throwable().getStackTrace()[0];
            return top.getClassName() + " " + top.getFileName() + " " + (top.getLineNumber() > 0);
        });
        Report.attempt("own frames", () -> {
            Throwable own = new Error("own", cause.getCause());
            own.setStackTrace(new StackTraceElement[] {new StackTraceElement("Job", "run", "Job.java", 7)});
            own.printStackTrace(System.out);
            return own.getStackTrace().length;
        });
    }
}
