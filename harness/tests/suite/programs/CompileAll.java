import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * {@code CompileAll PROGRAMS OUT} compiles each folder of each program alone, as the README of the programs
 * describes. One JVM does it all, since there are hundreds.
 */
public final class CompileAll {
    private CompileAll() {}

    public static void main(String[] args) throws IOException {
        Path programs = Paths.get(args[0]);
        for (Path program : folders(programs)) {
            for (Path source : folders(program)) {
                Path classes = Files.createDirectories(Paths.get(args[1]).resolve(programs.relativize(source)));
                compile(program, source, classes.toString());
            }
        }
    }

    private static void compile(Path program, Path source, String classes) throws IOException {
        Path main = program.resolve("main");
        String lookup = Stream.concat(Stream.of(source, main, program.getParent()), folders(program).stream())
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
        List<String> words = new ArrayList<>(Arrays.asList("-encoding", "UTF-8", "-proc:none", "-implicit:none"));
        words.addAll(Arrays.asList("-Xlint:all", "-Werror", "-d", classes, "-cp", classes, "-sourcepath", lookup));
        try (Stream<Path> files = Files.walk(source)) {
            files.filter(Files::isRegularFile).map(Path::toString).forEach(words::add);
        }
        if (source.equals(main)) {
            list(program.getParent(), file -> file.toString().endsWith(".java")).stream()
                .filter(helper -> !Files.exists(main.resolve(helper.getFileName())))
                .forEach(helper -> words.add(helper.toString()));
        }
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, words.toArray(new String[0])) != 0) {
            System.exit(1);
        }
    }

    private static List<Path> folders(Path parent) throws IOException {
        return list(parent, Files::isDirectory);
    }

    private static List<Path> list(Path parent, Predicate<Path> isWanted) throws IOException {
        try (Stream<Path> entries = Files.list(parent)) {
            return entries.filter(isWanted).sorted().collect(Collectors.toList());
        }
    }
}
