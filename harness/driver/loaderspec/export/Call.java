package loaderspec.export;

import java.io.IOException;
import loaderspec.loaders.Ending;
import loaderspec.loaders.Items;
import loaderspec.loaders.Unsupported;

/**
 * A {@code call} or {@code new} step. Reflection would load the types of the class's other members, and
 * method handles ask too much of a young JVM, so the step runs a {@link Stub}.
 */
public final class Call {
    private final String className;
    private final String method;
    private final Items<Object> arguments = new Items<>();
    private final Items<String> stubs = new Items<>();
    private boolean certain;

    Call(String className, String method) {
        this.className = className;
        this.method = method;
    }

    /** The next argument is a string. */
    public Call with(String text) {
        arguments.add(text);
        return this;
    }

    /** The next argument is null. */
    public Call withNull() {
        return with(null);
    }

    /** The next argument is what a variable holds. */
    public Call withVariable(String variable) {
        arguments.add(Steps.VARIABLES.get(variable));
        return this;
    }

    /** Names the step's stub in the folder {@code stubs}. */
    public Call via(String stub) {
        certain = true;
        return perhapsVia(stub);
    }

    /** Names a stub to try. The first that fits the class is taken. */
    public Call perhapsVia(String stub) {
        stubs.add(stub);
        return this;
    }

    /** Initialises the class in this loader, and runs the step. */
    public Steps.Result in(String loader) throws IOException, ClassNotFoundException, Unsupported {
        Class<?> target;
        try {
            target = Class.forName(className, true, Steps.slot(loader).loader);
        } catch (Throwable thrown) {
            return Steps.threw(thrown);
        }
        for (int i = 0; i < stubs.size(); i++) {
            Stub stub = Stub.load(stubs.get(i), target);
            Ending ending;
            try {
                ending = stub.run(arguments);
            } catch (Throwable thrown) {
                if (!certain && stub.didNotFit(thrown)) continue;
                ending = Ending.thrown(thrown);
            }
            return Steps.ended(ending);
        }
        // No stub fits, as with any array class.
        return Steps.threw(method.equals("<init>") ? new InstantiationError() : new NoSuchMethodError());
    }
}
