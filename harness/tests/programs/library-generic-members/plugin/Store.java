import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

public class Store<K extends Comparable<K>> {
    public Map<K, List<? extends Number>> index;

    public Store(List<K> keys) {}

    public <V> V[] find(Function<? super K, V> mapper, int... limits) throws IOException {
        return null;
    }
}
