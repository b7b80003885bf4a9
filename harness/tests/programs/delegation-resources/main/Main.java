import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;

/** Resources are found parent first, and a loader can define a class from its parent's resource. */
public class Main {
    static final class Copying extends ClassLoader {
        Copying(ClassLoader parent) {
            super(parent);
        }

        Class<?> copy(String name) throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
                for (int b; (b = in.read()) >= 0; ) {
                    bytes.write(b);
                }
            }
            return defineClass(name, bytes.toByteArray(), 0, bytes.size());
        }
    }

    static String folderOf(URL url) {
        return url == null ? "none" : new File(url.getPath()).getParentFile().getParentFile().getName();
    }

    public static void main(String[] args) throws Exception {
        try (URLClassLoader plugin = new URLClassLoader(new URL[] {new File("plugin").toURI().toURL()})) {
            for (String name : new String[] {"p/Both.class", "p/Own.class", "p/Absent.class"}) {
                System.out.println(name + " " + folderOf(plugin.getResource(name)) + " " + folderOf(plugin.findResource(name))
                        + " " + folderOf(ClassLoader.getSystemResource(name)));
            }
            Class<?> own = plugin.loadClass("p.Own");
            System.out.println(folderOf(own.getResource("Own.class")) + " " + folderOf(own.getResource("/p/Both.class")));
            System.out.println(own.getResourceAsStream("p/Own.class") + " " + plugin.getResourceAsStream("absent"));
            try (InputStream in = own.getResource("Own.class").openStream()) {
                System.out.println(Integer.toHexString(in.read()));
            }
            Copying copying = new Copying(plugin);
            Class<?> copy = copying.copy("p.Own");
            System.out.println(copy + " " + (copy == own) + " " + (copying.loadClass("p.Own") == copy));
        }
    }
}
