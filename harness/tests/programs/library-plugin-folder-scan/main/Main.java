import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** A host finds its plugins by walking a folder, after installing a copy under a name with a space. */
public class Main {
    static void install(File from, File to, String prefix, List<String> names) throws IOException {
        to.mkdirs();
        File[] files = from.listFiles();
        Arrays.sort(files);
        for (File file : files) {
            File copy = new File(to, file.getName());
            if (file.isDirectory()) {
                install(file, copy, prefix + file.getName() + ".", names);
            } else if (file.getName().matches("[A-Z]\\w*\\.class")) {
                Files.copy(file.toPath(), copy.toPath());
                names.add(prefix + file.getName().replaceAll("\\.class$", ""));
            }
        }
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Exception {
        File home = new File("my plugins #1");
        List<String> names = new ArrayList<>();
        install(new File("plugins"), home, "", names);
        URL url = home.toURI().toURL();
        System.out.println(url.toString().endsWith("/my%20plugins%20%231/"));
        try (URLClassLoader loader = new URLClassLoader(new URL[] {url})) {
            for (String name : names) {
                Class<?> type = loader.loadClass(name);
                if (Function.class.isAssignableFrom(type)) {
                    Function<String, Object> tool = (Function<String, Object>) type.getConstructor().newInstance();
                    System.out.printf("%-20s|%12s|%n", name, tool.andThen(String::valueOf).apply("  aabb  cc d"));
                }
            }
        }
        File tools = new File(home, "tools");
        File count = new File(tools, "Count.class");
        Report.attempt("by name", () -> tools.list((dir, name) -> name.endsWith(".class")).length);
        Report.attempt("by file", () -> tools.listFiles(File::isDirectory)[0].getName());
        Report.attempt("touch", () -> count.setLastModified(86_400_000L) + " " + count.lastModified());
        Report.attempt("canonical", () -> new File(tools, "..").getCanonicalFile().equals(home.getCanonicalFile()));
        Report.attempt("back from url", () -> new File(url.toURI()).getName());
        Report.attempt("disable", () -> count.renameTo(new File(tools, "Count.off")) + " " + count.exists());
        Report.attempt("marker", () -> new File(home, "lock").createNewFile() + " " + home.delete());
    }
}
