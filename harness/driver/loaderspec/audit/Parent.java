package loaderspec.audit;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.Consumer;

/** The audited loader's parent. It does not see the class path, so that asking the system loader shows. */
final class Parent extends URLClassLoader {
    static final ClassLoader PLATFORM = ClassLoader.getSystemClassLoader().getParent();

    static {
        registerAsParallelCapable();
    }

    /** Is told each name before any lock is taken, and may hold the thread up. */
    volatile Consumer<String> onRequest = name -> {};

    /** Is told each package that a child has looked for in vain among its own, and may hold the thread up. */
    volatile Consumer<String> onPackageRequest = name -> {};

    Parent(URL jar) {
        super(new URL[] {jar}, PLATFORM);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        onRequest.accept(name);
        return super.loadClass(name, resolve);
    }

    @Override
    @SuppressWarnings("deprecation")
    protected Package getPackage(String name) {
        onPackageRequest.accept(name);
        return super.getPackage(name);
    }
}
