import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The platform's classes call back into a program's subclasses and overrides. */
@SuppressWarnings("serial")
public class Main {
    static final class Countdown extends InputStream {
        int left = 5;

        @Override
        public int read() throws IOException {
            return left == 0 ? -1 : left--;
        }
    }

    static final class Half extends Number {
        @Override
        public int intValue() {
            return 300;
        }

        @Override
        public long longValue() {
            return 0;
        }

        @Override
        public float floatValue() {
            return 0.5f;
        }

        @Override
        public double doubleValue() {
            return 0.5;
        }
    }

    static final class Version implements Comparable<Version> {
        final int number;

        Version(int number) {
            this.number = number;
        }

        @Override
        public int compareTo(Version other) {
            return Integer.compare(number, other.number);
        }

        @Override
        public int hashCode() {
            return number;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Version && compareTo((Version) other) == 0;
        }

        @Override
        public String toString() {
            System.gc();
            return number < 0 ? null : "v" + number;
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] buffer = new byte[4];
        try (InputStream in = new Countdown()) {
            System.out.println(in.skip(1) + " " + in.read(buffer, 1, 3) + " " + in.read(buffer) + " " + in.available() + Arrays.toString(buffer));
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream() {
            @Override
            public String toString() {
                return count + " bytes from " + buf[0];
            }
        };
        out.write(buffer);
        System.out.println(out + " " + new Half().byteValue());

        List<String> list = new ArrayList<String>() {
            {
                add("a");
            }

            @Override
            public boolean add(String element) {
                return super.add(element.toUpperCase());
            }
        };
        Map<String, List<String>> map = new HashMap<String, List<String>>() {
            @Override
            public List<String> get(Object key) {
                return containsKey(key) ? super.get(key) : list;
            }
        };
        map.computeIfAbsent("k", key -> new ArrayList<>()).add("v");
        System.out.println(map + " " + map.get("absent") + " " + list.getClass().getSuperclass().getName());

        Version[] versions = {new Version(3), new Version(1), new Version(2)};
        Arrays.sort(versions);
        System.out.println(Arrays.toString(versions) + Arrays.asList(versions).indexOf(new Version(2)) + Objects.hash((Object[]) versions));
        System.out.println(new HashSet<>(Arrays.asList(versions)).contains(new Version(3)) + " " + new Version(-1) + " " + String.format("%s", versions[0]));
        Report.attempt("not comparable", () -> {
            Arrays.sort(new Object[] {new Object(), new Object()});
            return "sorted";
        });

        Throwable light = new RuntimeException("light") {
            @Override
            public Throwable fillInStackTrace() {
                return this;
            }

            @Override
            public String getLocalizedMessage() {
                return "localised";
            }
        };
        System.out.println(light + " " + light.getStackTrace().length + " " + new Error(light).getMessage());
        System.out.println(new File("a", "b") {}.getName() + " " + new PhantomReference<Object>("x", new ReferenceQueue<>()) {}.get());
    }
}
