import java.io.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.stream.*;

/** Prints what the library does where the JDK's exact behaviour is easy to miss. A real JDK is the judge. */
public class Corners {
    public static void main(String[] args) throws Exception {
        hashOrder();
        views();
        formats();
        patterns();
        files();
        services();
        streams();
    }

    static void show(Callable<?> action) {
        try {
            System.out.println(Arrays.deepToString(new Object[] {action.call()}).replaceAll("[^ -~]", "?"));
        } catch (Exception e) {
            System.out.println(e.getClass().getName());
        }
    }

    static void hashOrder() {
        Random random = new Random(1);
        for (Map<Object, Integer> map : Arrays.<Map<Object, Integer>>asList(
                new HashMap<>(), new HashMap<>(3, 2f), new LinkedHashMap<>(4, 0.75f, true))) {
            for (int step = 0; step < 300; step++) {
                Object key = random.nextBoolean() ? "k" + random.nextInt(60) : (Object) (random.nextInt(40) * 7L);
                switch (random.nextInt(5)) {
                    case 0: map.remove(key); break;
                    case 1: map.merge(key, 1, Integer::sum); break;
                    case 2: map.computeIfAbsent(key, Object::hashCode); break;
                    default: map.put(key, step);
                }
                if (step % 50 == 20) {
                    map.values().removeIf(value -> value % 3 == 0);
                    show(() -> map + " " + map.hashCode());
                }
            }
        }
    }

    static void views() {
        String[] words = {"a"};
        show(() -> Arrays.equals(null, words, String::compareTo) + " " + Arrays.compare(words, null, String::compareTo));
        List<Integer> list = new ArrayList<>(Arrays.asList(5, 3, 8, 1, 9, 2));
        List<Integer> part = list.subList(1, 5);
        show(() -> part.subList(1, 3).remove((Object) 8) + " " + part + list);
        show(() -> { part.sort(Comparator.reverseOrder()); part.add(0); return list; });
        show(() -> { list.add(4); return part.size(); });
        show(() -> { for (int item : list) { list.remove((Object) item); } return list; });
        show(() -> { list.sort(Comparator.<Integer>comparingInt(n -> n % 2).thenComparing(n -> -n)); return list; });
        Map<Integer, Integer> recent = new LinkedHashMap<Integer, Integer>() {
            @Override
            protected boolean removeEldestEntry(Map.Entry<Integer, Integer> eldest) {
                return size() > 2;
            }
        };
        show(() -> { list.forEach(item -> recent.put(item, item)); return recent; });
        show(() -> { for (int key : recent.keySet()) { recent.remove(key); } return recent; });
        show(() -> Collections.unmodifiableMap(recent).entrySet().iterator().next().setValue(0));
        Set<Integer> concurrent = ConcurrentHashMap.newKeySet();
        show(() -> { concurrent.addAll(list); concurrent.forEach(concurrent::remove); return concurrent; });
        Map<Object, String> weak = new WeakHashMap<>();
        weak.put(new Object(), "dropped");
        weak.put(Corners.class, "kept");
        System.gc();
        show(() -> { Thread.sleep(200); return weak; });
        Function<Integer, Integer> twice = n -> 2 * n;
        show(() -> twice.andThen(n -> n + 1).compose((Integer n) -> n - 5).andThen(Function.identity()).apply(7));
        show(() -> Predicate.isEqual("a").negate().and(Objects::nonNull).or("a"::equals).test(null));
    }

    static void formats() {
        Object[] values = {0, -1234567, (byte) -1, Long.MIN_VALUE, 1.005, -0.0, 99999.95f, 1e-5, 0 / 0.0, 'x', "text", true, null};
        String formats = "%s|%-7S|%.2s|%b|%h|%c|%d|%,012d|%(d|%+d|%#x|%08X|%o|%f|%,.1f|%010.2f|%.0f|%e|%.2E|%g|%1$s%<s"
                + "|%2$s|%5%|%n|%q|%|%-d|%.2d|%,x|%05s";
        for (String format : formats.split("\\|")) {
            for (Object value : values) {
                show(() -> format + " " + String.format(Locale.ROOT, format, value));
            }
        }
    }

    static void patterns() {
        String[] patterns = {
            "", ",", "\\s*,\\s*", "\\.", ".", "|", "[,;]+", "(?=[A-Z])", "(?<=,)", "\\b", "^", "$", "a*", "(a)(b)?", "\\R",
            "(?i)B", "(?s).+", "(?m)^", "(?m)$", "\\p{Punct}", "[^\\w-.]", "\\Q.b\\E", "\\$\\d{1,2}", "(\\w)\\1", "[]a]", "\\S+?",
            "(", "a)", "[a", "*", "\\p{L}+", "\\/\\-", "}"
        };
        for (String pattern : patterns) {
            for (String text : new String[] {"", "a", ",ab , aa.b,,", "camelCase$12;/-}\r\nB\n"}) {
                show(() -> new Object[] {pattern, text.split(pattern), text.split(pattern, -1), text.split(pattern, 2)});
                show(() -> text.matches(pattern) + text.replaceAll(pattern, "<$0>") + text.replaceFirst(pattern, "\\$"));
                show(() -> text.replaceAll(pattern, "$2$10"));
            }
        }
    }

    static void files() throws IOException {
        Path folder = Files.createTempDirectory(Paths.get("."), "a b"), file = folder.resolve("f"), other = folder.resolve("g");
        try (PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), "UTF-8")))) {
            out.append("gr\u00fc\u00df").printf("%d\r\n", 1).println(new char[] {'c'});
            show(() -> Files.size(file));
        }
        show(() -> Files.readAllLines(Files.write(file, Arrays.asList("x", ""), StandardOpenOption.APPEND)));
        show(() -> Files.readAllLines(file, StandardCharsets.US_ASCII));
        try (BufferedReader in = new BufferedReader(new InputStreamReader(file.toUri().toURL().openStream(), "UTF-8"))) {
            show(() -> in.readLine() + in.readLine() + in.read());
        }
        show(() -> Files.size(Files.copy(file, file, StandardCopyOption.REPLACE_EXISTING)));
        show(() -> Files.copy(Files.copy(file, other), file));
        show(() -> Files.copy(folder.resolve("absent"), file, StandardCopyOption.REPLACE_EXISTING));
        show(() -> Files.deleteIfExists(folder));
        show(() -> new FileInputStream(folder.toFile()));
        show(() -> file.toFile().setLastModified(5000) + " " + Files.getLastModifiedTime(file).toMillis());
        show(() -> folder.toFile().list((parent, name) -> name.equals("g")));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new Exception("traced").printStackTrace(new PrintStream(bytes, true));
        show(() -> bytes.toString().split("\n")[0]);
    }

    public static class Service implements Supplier<String> {
        @Override
        public String get() {
            return "served";
        }
    }

    static void services() throws IOException {
        Path folder = Files.createTempDirectory(Paths.get("."), "services");
        Path list = Files.createDirectories(folder.resolve("META-INF/services")).resolve(Supplier.class.getName());
        Files.write(list, Arrays.asList("# comment", " Corners$Service # again:", "Corners$Service", "Absent", "Corners"));
        try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            Iterator<?> found = ServiceLoader.load(Supplier.class, loader).iterator();
            show(() -> ((Supplier<?>) found.next()).get());
            for (int broken = 0; broken < 2; broken++) {
                try {
                    found.next();
                } catch (ServiceConfigurationError e) {
                    System.out.println(e.getClass());
                }
            }
            show(() -> found.hasNext() + " " + ServiceLoader.load(Supplier.class).iterator().hasNext());
        }
        show(() -> Corners.class.getProtectionDomain().getCodeSource().getLocation());
        show(() -> String.class.getProtectionDomain().getCodeSource());
    }

    static void streams() {
        List<String> words = Arrays.asList("pear", "fig", "plum", "fig", "apple");
        show(() -> words.stream().peek(System.out::println).filter(word -> word.length() == 3).findFirst());
        show(() -> words.stream().distinct().sorted().skip(1).map(String::length).collect(Collectors.toList()));
        show(() -> words.stream().flatMap(word -> Stream.of(word, "-")).limit(3).collect(Collectors.joining(",", "<", ">")));
        show(() -> words.stream().collect(Collectors.groupingBy(String::length, Collectors.counting())));
        show(() -> words.stream().collect(Collectors.toMap(word -> word, String::length)));
        show(() -> words.stream().mapToInt(String::length).sum() + " " + words.stream().max(Comparator.naturalOrder()));
        show(() -> IntStream.rangeClosed(1, 4).map(n -> n * n).boxed().reduce(0, Integer::sum));
        show(() -> "a1b".chars().filter(Character::isLetter).mapToObj(Integer::toHexString).toArray(String[]::new));
        show(() -> Arrays.stream(new int[] {3, 1}).sorted().toArray());
        show(() -> { Stream<String> once = words.stream(); once.count(); return once.count(); });
    }
}
