import java.io.File;
import java.io.IOException;
import java.nio.file.Files;

/** Defines whatever it finds in its folder, and asks its parent only for the rest. */
final class ChildFirstLoader extends ClassLoader {
    private final File folder;

    ChildFirstLoader(File folder) {
        this.folder = folder;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        // A loader that defines a name twice gets a LinkageError.
        Class<?> known = findLoadedClass(name);
        if (known != null) {
            return known;
        }
        File file = new File(folder, name.replace('.', '/') + ".class");
        if (!file.isFile()) {
            return super.loadClass(name, resolve);
        }
        try {
            byte[] bytes = Files.readAllBytes(file.toPath());
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
