import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;

/** A loader that overrides findResource, and reads its classes through it. */
public class Main {
    static class ResourceLoader extends ClassLoader {
        ResourceLoader() {
            super(null);
        }

        @Override
        protected URL findResource(String name) {
            System.out.println("findResource " + name);
            File file = new File("plugin", name);
            try {
                return file.exists() ? file.toURI().toURL() : null;
            } catch (IOException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            URL url = getResource(name.replace('.', '/') + ".class");
            if (url == null) {
                throw new ClassNotFoundException(name);
            }
            try (InputStream in = url.openStream()) {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                byte[] buffer = new byte[64];
                for (int n; (n = in.read(buffer)) > 0; ) {
                    out.write(buffer, 0, n);
                }
                return defineClass(null, out.toByteArray(), 0, out.size());
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    public static void main(String[] args) {
        ClassLoader loader = new ResourceLoader();
        ClassLoader child = new DirLoader("child", loader);
        Report.attempt("call", () -> Plugins.call(child, "app.Tool"));
        Report.attempt("protocol", () -> child.getResource("app/Tool.class").getProtocol());
        Report.attempt("folder", () -> child.getResource("app").getPath().endsWith("/plugin/app/"));
        Report.attempt("not enumerated", () -> child.getResources("app/Tool.class").hasMoreElements());
        Report.attempt("null name", () -> child.getResource(null));
        Report.attempt("system", () -> ClassLoader.getSystemResource("Main.class") != null);
        Report.attempt("platform class file", () -> child.getResource("java/lang/Object.class") != null);
    }
}
