package loaderspec.audit;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import loaderspec.pipe.Lines;
import loaderspec.pipe.Replies;

/**
 * The hands of {@code loaderspec audit}, which does the judging. Each line of standard input is a command
 * and its operands, and gets one reply. Commands go to the newest loader that has not been disposed of.
 */
public final class Audit {
    private static final int COLLECTIONS = 12;

    private final Factory factory;
    private final File folder;
    private final Deque<Subject> open = new ArrayDeque<>();

    /** The loaders that have been disposed of, and the loaders that defined classes from their paths. */
    private final List<WeakReference<ClassLoader>> disposed = new ArrayList<>();
    private final List<WeakReference<ClassLoader>> definers = new ArrayList<>();

    private Audit(Factory factory, File folder) {
        this.factory = factory;
        this.folder = folder;
    }

    /** The arguments are the class to audit and the folder that holds the generated jars. */
    public static void main(String[] arguments) throws IOException {
        BufferedReader commands =
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        System.setIn(new ByteArrayInputStream(new byte[0]));
        Replies replies = new Replies();
        for (String line : Lines.greeting()) replies.send(line);
        replies.flush();

        Audit audit = new Audit(new Factory(arguments[0]), new File(arguments[1]));
        for (String line; (line = commands.readLine()) != null; ) {
            replies.send(audit.reply(line.split(" ")));
            replies.flush();
        }
        Runtime.getRuntime().halt(0);
    }

    private String reply(String[] words) {
        try {
            return perform(words);
        } catch (Factory.Unfit unfit) {
            return "failed " + unfit.getMessage();
        } catch (Throwable thrown) {
            return "failed " + Subject.withCauses(thrown);
        }
    }

    private String perform(String[] words) throws Throwable {
        Subject subject = open.peek();
        switch (words[0]) {
            case "create":
                open.push(new Subject(factory, url(words[1]), new Parent(url(words[2]))));
                return open.peek().loader.getClass().getName();
            case "dispose": return dispose(open.pop());
            case "loadClass": return subject.request(words[1], false);
            case "forName": return subject.request(words[1], true);
            case "call": return subject.call(words[1], words[2]);
            case "jdk": return subject.jdkDefiner(words[1]);
            case "resource": return subject.resource(words[1], words[2]);
            case "close": return subject.close();
            case "parallel": return String.valueOf(subject.isParallelCapable());
            case "race": return new Race(subject).run(words[1], words[2], Integer.parseInt(words[3]));
            case "collect": return collect(url(words[1]), words[2]);
            default: throw new IllegalArgumentException(words[0]);
        }
    }

    private String dispose(Subject subject) {
        disposed.add(new WeakReference<>(subject.loader));
        subject.ownDefiners().forEach(definer -> definers.add(new WeakReference<>(definer)));
        try {
            factory.dispose(subject.loader);
            return "ok";
        } catch (Throwable thrown) {
            return "threw " + Subject.withCauses(thrown);
        }
    }

    private URL url(String name) throws IOException {
        return new File(folder, name).toURI().toURL();
    }

    /**
     * What cannot be collected: {@code none}, a disposed {@code loader}, or only a {@code helper} that defined
     * classes for one. The reply is {@code unknown} if this JVM collects no loader at all.
     */
    private String collect(URL jar, String name) throws Exception {
        WeakReference<ClassLoader> control = usedAndClosed(jar, name);
        // Finalizers, cleaners and compiler threads let go only after a while.
        for (int i = 0; i < COLLECTIONS; i++) {
            Thread.sleep(2 * i * i);
            System.gc();
            if (areGone(disposed) && areGone(definers)) return "none";
        }
        if (control.get() != null) return "unknown";
        return areGone(disposed) ? "helper" : "loader";
    }

    private static boolean areGone(List<WeakReference<ClassLoader>> loaders) {
        return loaders.stream().allMatch(loader -> loader.get() == null);
    }

    private static WeakReference<ClassLoader> usedAndClosed(URL jar, String name) throws Exception {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar})) {
            loader.loadClass(name);
            return new WeakReference<>(loader);
        }
    }
}
