import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;

/** Files, paths and streams, tried on the program's own class file. */
public class Main {
    public static void main(String[] args) throws Exception {
        File file = new File(new File("main/"), "Main.class");
        System.out.println(file + " " + file.getName() + " " + file.getParent() + " " + file.getParentFile().getParent() + " " + new File("a//b/").getPath());
        System.out.println(file.exists() + " " + file.isFile() + " " + file.isDirectory() + " " + file.canRead() + " " + (file.lastModified() > 0));
        System.out.println(file.isAbsolute() + " " + file.getAbsoluteFile().isAbsolute() + " " + file.getAbsolutePath().endsWith(File.separator + file));
        System.out.println(file.equals(new File("main", "Main.class")) + " " + new File("main/../main/Main.class").getCanonicalPath().equals(file.getCanonicalPath()));
        URL url = file.getParentFile().toURI().toURL();
        System.out.println(url.getProtocol() + " " + url.getPath().endsWith("/main/") + " " + url.toString().equals("file:" + url.getFile()));

        byte[] bytes = Files.readAllBytes(file.toPath());
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (InputStream in = new FileInputStream(file)) {
            System.out.println((in.available() == file.length()) + " " + Integer.toHexString(in.read()) + " " + in.skip(3));
            out.write(bytes, 0, 4);
            byte[] buffer = new byte[100];
            for (int n; (n = in.read(buffer)) != -1; ) {
                out.write(buffer, 0, n);
            }
            System.out.println(in.read() + " " + in.read(buffer, 0, 0) + " " + Arrays.equals(out.toByteArray(), bytes));
        }
        out.reset();
        out.write('o');
        out.write("k".getBytes("UTF-8"));
        System.out.println(out + " " + out.toString("UTF-8") + " " + out.size());

        File folder = new File("out/classes");
        System.out.println(folder.mkdir() + " " + folder.mkdirs() + " " + folder.mkdirs());
        Path copy = Paths.get("out", "classes").resolve("Copy.class");
        System.out.println(Files.copy(file.toPath(), copy) + " " + copy.getFileName() + " " + copy.getParent() + " " + (copy.toFile().length() == bytes.length));
        Report.attempt("copy again", () -> Files.copy(file.toPath(), copy));
        Report.attempt("replace", () -> Files.copy(file.toPath(), copy, StandardCopyOption.REPLACE_EXISTING));
        System.out.println(copy.toFile().setLastModified(86400000) + " " + copy.toFile().lastModified());
        System.out.println(copy.toFile().renameTo(new File(folder, "Moved.class")) + " " + Arrays.toString(folder.list()) + " " + file.list());
        System.out.println(folder.delete() + " " + folder.listFiles()[0].delete() + " " + folder.delete() + " " + folder.length());
        Report.attempt("open what is absent", () -> new FileInputStream("absent"));
        Report.attempt("open a folder", () -> new FileInputStream("main"));
        Report.attempt("read what is absent", () -> Files.readAllBytes(Paths.get("absent")));
        InputStream closed = new FileInputStream(file.getPath());
        closed.close();
        Report.attempt("read after close", closed::read);
    }
}
