import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** ArrayList, as a List and through its iterator. */
public class Main {
    public static void main(String[] args) {
        List<String> list = new ArrayList<>(2);
        System.out.println(list.isEmpty() + " " + list.add("b") + " " + list.addAll(Arrays.asList("d", null, "b")));
        list.add(0, "a");
        list.addAll(2, Arrays.asList("c"));
        System.out.println(list + " " + list.size() + " " + list.get(2) + " " + list.hashCode());
        System.out.println(list.indexOf("b") + " " + list.lastIndexOf("b") + " " + list.indexOf(null) + " " + list.contains("z"));
        System.out.println(list.set(4, "e") + " " + list.remove(0) + " " + list.remove("b") + " " + list.remove("z") + " " + list);
        System.out.println(list.subList(1, 3) + " " + list.containsAll(Arrays.asList("c", "e")) + " " + list.equals(Arrays.asList("c", "d", "e", "b")));
        System.out.println(Arrays.toString(list.toArray()) + list.toArray(new String[0]).length + Arrays.toString(list.toArray(new String[5])));
        list.sort(null);
        list.replaceAll(s -> s + s);
        System.out.println(list);
        list.sort((a, b) -> b.compareTo(a));
        System.out.println(list.removeIf(s -> s.startsWith("d")) + " " + list);

        ArrayList<Integer> numbers = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            numbers.add(i);
        }
        for (Iterator<Integer> it = numbers.iterator(); it.hasNext(); ) {
            if (it.next() % 7 != 0) {
                it.remove();
            }
        }
        ArrayList<Integer> copy = new ArrayList<>(numbers);
        copy.remove(Integer.valueOf(7));
        copy.removeAll(Arrays.asList(0, 1));
        numbers.retainAll(Arrays.asList(7, 14, 15));
        System.out.println(numbers + " " + copy + " " + copy.clone().equals(copy));
        Report.attempt("get", () -> numbers.get(2));
        Report.attempt("changed while iterating", () -> {
            for (int n : copy) {
                copy.add(n);
            }
            return copy;
        });
        numbers.clear();
        Report.attempt("exhausted", () -> numbers.iterator().next());
        Report.attempt("fixed size", () -> Arrays.asList(1).add(2));
    }
}
