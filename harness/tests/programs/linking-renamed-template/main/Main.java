import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.concurrent.Callable;

/** Stamps out classes by rewriting the constants of one template. */
public class Main {
    static Class<?> stamp(String from, String to) throws Exception {
        byte[] template = Files.readAllBytes(Paths.get("plugin/Template.class"));
        return new BytesLoader().define(null, Patch.constant(template, from, to));
    }

    static void run(String label, String from, String to) {
        Class<?>[] defined = new Class<?>[1];
        Report.attempt(label, () -> (defined[0] = stamp(from, to)).getSimpleName());
        if (defined[0] != null) {
            Report.attempt("  call", () -> ((Callable<?>) defined[0].getConstructor().newInstance()).call());
        }
    }

    public static void main(String[] args) {
        run("new text", "hello", "a much longer greeting");
        run("new package", "Template", "gen/Copy");
        run("dollar", "Template", "Outer$1");
        run("space and dash", "Template", "my class-1");
        run("keyword", "Template", "int");
        run("dots", "Template", "gen.Copy");
        run("semicolon", "Template", "Co;py");
        run("duplicate field", "left", "right");
        run("slash in field", "left", "le/ft");
        run("method renamed", "call", "other");
        run("angle in method", "call", "<call>");
        run("callee renamed", "concat", "noSuchMethod");
        run("bad descriptor", "I", "Q");
        run("void field", "I", "V");
        run("wider field", "I", "J");
        run("no code", "Code", "Coda");
        run("unknown attribute", "SourceFile", "Custom");
        run("class as interface", "java/util/concurrent/Callable", "java/lang/Number");
        run("interface as superclass", "java/lang/Object", "java/lang/Runnable");
        run("zero byte in text", "hello", "he\0lo");
        run("bad encoding", "hello", "he\u00fflo");
    }
}
