import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import javax.tools.ToolProvider;

/** Runs javac once for each line of a file, in this one JVM. Tabs separate a line's arguments. */
public final class CompileAll {
    private CompileAll() {}

    public static void main(String[] args) throws IOException {
        for (String line : Files.readAllLines(Paths.get(args[0]))) {
            if (ToolProvider.getSystemJavaCompiler().run(null, null, null, line.split("\t")) != 0) {
                System.exit(1);
            }
        }
    }
}
