package loaderspec.export;

import loaderspec.loaders.Answer;
import loaderspec.loaders.Loader;
import loaderspec.loaders.Source;
import loaderspec.loaders.Unsupported;

/** The lines of a scenario's {@code loader} block. */
public final class Declaration {
    private final Loader loader;
    private Source latest;

    Declaration(Loader loader) {
        this.loader = loader;
    }

    /** Adds a jar to the loader's own path. */
    public Declaration path(String jar) {
        loader.path(Steps.jar(jar));
        return this;
    }

    /** The next place where it looks is another loader. */
    public Declaration lookup(String from) {
        latest = loader.lookup(Steps.slot(from));
        return this;
    }

    /** The next place where it looks is its own path. */
    public Declaration lookupSelf() {
        latest = loader.lookup(null);
        return this;
    }

    /** The latest lookup is only for such names. */
    public Declaration only(String pattern) {
        latest.only(pattern);
        return this;
    }

    /** The latest lookup is not for such names. */
    public Declaration except(String pattern) {
        latest.except(pattern);
        return this;
    }

    /** It does not call {@code findLoadedClass} first. */
    public Declaration uncached() {
        loader.uncached();
        return this;
    }

    /** Asked for the name, it returns null. */
    public Declaration answerNull(String name) {
        loader.answer(name, Answer.NULL);
        return this;
    }

    /** Asked for the name, it looks up another. */
    public Declaration answerOther(String name, String other) {
        loader.answer(name, Answer.other(other));
        return this;
    }

    /** Asked for the name, it throws. */
    public Declaration answerThrow(String name, String thrown) throws Unsupported {
        loader.answer(name, Answer.throwing(thrown));
        return this;
    }
}
