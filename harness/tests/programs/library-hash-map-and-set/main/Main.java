import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** HashMap and HashSet, with their views and with keys that collide. Whatever is iterated is sorted. */
public class Main {
    static final class Key {
        final int id;

        Key(int id) {
            this.id = id;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key && ((Key) other).id == id;
        }

        @Override
        public int hashCode() {
            return -(id % 3);
        }
    }

    static List<String> sorted(Iterable<?> values) {
        List<String> texts = new ArrayList<>();
        values.forEach(value -> texts.add(String.valueOf(value)));
        texts.sort(null);
        return texts;
    }

    public static void main(String[] args) {
        Map<String, Integer> map = new HashMap<>();
        System.out.println(map.isEmpty() + " " + map.put("a", 1) + " " + map.put("a", 2) + " " + map + " " + map.hashCode());
        System.out.println(map.put(null, 0) + " " + map.get(null) + " " + map.putIfAbsent("a", 9) + " " + map.putIfAbsent("b", 3));
        System.out.println(map.getOrDefault("z", -1) + " " + map.containsKey("b") + " " + map.containsValue(9) + " " + map.remove(null));
        System.out.println(map.computeIfAbsent("four", String::length) + " " + map.merge("a", 5, Integer::sum) + " " + map.replace("b", 30));
        System.out.println(map.compute("c", (k, v) -> v == null ? 1 : v + 1) + " " + map.computeIfPresent("four", (k, v) -> null));
        for (Map.Entry<String, Integer> entry : map.entrySet()) {
            entry.setValue(entry.getValue() + entry.getKey().length());
        }
        System.out.println(sorted(map.entrySet()) + " " + sorted(map.keySet()) + " " + sorted(map.values()));
        Map<String, Integer> copy = new HashMap<>(map);
        System.out.println(copy.equals(map) + " " + copy.keySet().remove("a") + " " + copy.values().removeIf(v -> v > 10) + " " + copy);
        copy.forEach((k, v) -> System.out.println(k + " -> " + v));
        copy.putAll(map);
        map.clear();
        System.out.println(copy.size() + " " + map.size());
        Report.attempt("changed while iterating", () -> {
            for (String key : copy.keySet()) {
                copy.remove(key);
            }
            return copy;
        });

        Set<Key> keys = new HashSet<>(4);
        for (int id = 0; id < 200; id++) {
            keys.add(new Key(id % 100));
        }
        for (Iterator<Key> it = keys.iterator(); it.hasNext(); ) {
            if (it.next().id % 2 == 0) {
                it.remove();
            }
        }
        System.out.println(keys.size() + " " + keys.contains(new Key(51)) + " " + keys.remove(new Key(50)) + " " + keys.add(new Key(1)));

        Set<String> set = new HashSet<>(Arrays.asList("x", "y", "x", "z"));
        System.out.println(set.addAll(Arrays.asList("w")) + " " + set.removeAll(Arrays.asList("x")) + " " + sorted(set) + " " + set.hashCode());
        System.out.println(set.containsAll(Arrays.asList("y", "z")) + " " + set.retainAll(Arrays.asList("y")) + " " + set + " " + set.toArray().length);
        System.out.println(set.equals(new HashSet<>(new ArrayList<>(set))) + " " + set.isEmpty());
    }
}
