public class Job implements Runnable {
    public static class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failure(String message, Throwable cause) {
            super(message, cause, true, false);
        }

        @Override
        public String getLocalizedMessage() {
            return "[" + getMessage() + "]";
        }
    }

    @Override
    public void run() {
        Failure failure = new Failure("job", new Failure("disk", null));
        failure.addSuppressed(new Failure("close", new Failure("flush", null)));
        throw failure;
    }
}
