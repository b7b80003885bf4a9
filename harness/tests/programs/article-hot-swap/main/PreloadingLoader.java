import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.HashSet;

/** Defines a fixed set of classes while it is constructed and leaves the rest to the system loader. */
public final class PreloadingLoader extends ClassLoader {
    private final HashSet<String> owned = new HashSet<>();

    public PreloadingLoader(String dir, String... names) throws IOException {
        super(null);
        for (String name : names) {
            StringBuffer path = new StringBuffer(dir).append(File.separator).append(name).append(".class");
            byte[] image = Files.readAllBytes(Paths.get(path.toString()));
            defineClass(name, image, 0, image.length);
            owned.add(name);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        return owned.contains(name) ? findLoadedClass(name) : getSystemClassLoader().loadClass(name);
    }
}
