import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;

/**
 * A loader in the manner of the tutorials: it reads NAME.class from a folder, and otherwise turns to the
 * system loader. It calls findLoadedClass, but defines the class whatever the result.
 */
public class Sample extends ClassLoader {
    private final File folder;

    public Sample(URL[] path, ClassLoader parent) throws URISyntaxException {
        super(parent);
        folder = new File(path[0].toURI());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> found = findLoadedClass(name);
        try {
            byte[] bytes = Files.readAllBytes(new File(folder, name + ".class").toPath());
            found = defineClass(name, bytes, 0, bytes.length);
        } catch (IOException notInFolder) {
            // The system loader may have it.
        }
        return found != null ? found : findSystemClass(name);
    }
}
