import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collections that hold like-named keys from two versions of one plugin. */
public class Main {
    static Object key(ClassLoader loader, int number) throws Exception {
        return loader.loadClass("Key").getConstructor(String.class).newInstance("k" + number);
    }

    public static void main(String[] args) throws Exception {
        ClassLoader old = new DirLoader("old", null, "plugin");
        ClassLoader fresh = new DirLoader("fresh", null, "plugin");
        Map<Object, Integer> uses = new HashMap<>();
        for (int i = 0; i < 60; i++) {
            uses.merge(key(i % 3 == 0 ? old : fresh, i % 20), 1, Integer::sum);
        }
        Report.attempt("size", () -> uses.size() + " " + uses.get(key(old, 4)) + " " + uses.get(key(fresh, 4)));
        List<Object> keys = new ArrayList<>(uses.keySet());
        Report.attempt("mixed sort", () -> {
            Arrays.sort(keys.toArray());
            return "sorted";
        });
        Report.attempt("typed array", () -> keys.toArray((Object[]) Array.newInstance(old.loadClass("Key"), 0)));
        Report.attempt("evict", () -> uses.keySet().removeIf(k -> k.getClass().getClassLoader() == old));
        Report.attempt("retain", () -> keys.retainAll(uses.keySet()) + " " + keys.size());
        Report.attempt("window", () -> {
            keys.sort(null);
            keys.subList(3, 18).clear();
            keys.replaceAll(Object::toString);
            return keys;
        });
        Report.attempt("double", () -> {
            uses.replaceAll((k, n) -> n * 2);
            return uses.computeIfPresent(key(fresh, 4), (k, n) -> n + 1);
        });
        Report.attempt("conditional", () -> uses.remove(key(fresh, 4), 4) + " " + uses.replace(key(fresh, 4), 5, 0));
        Report.attempt("copy equal", () -> new HashMap<>(uses).entrySet().equals(uses.entrySet()));
        Report.attempt("evict while walking", () -> {
            uses.forEach((k, n) -> uses.remove(k));
            return "done";
        });
    }
}
