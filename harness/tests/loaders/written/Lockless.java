import java.net.URL;
import java.net.URLClassLoader;

/** The child-first loader that people write first: no lock, no care for the JDK, inherited resources. */
public class Lockless extends URLClassLoader {
    public Lockless(URL[] path, ClassLoader parent) {
        super(path, parent);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        try {
            return loaded != null ? loaded : findClass(name);
        } catch (ClassNotFoundException notOurs) {
            return super.loadClass(name, resolve);
        }
    }
}
