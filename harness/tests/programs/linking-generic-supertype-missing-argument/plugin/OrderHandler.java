import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

public class OrderHandler extends Handler<Order> implements Supplier<List<Order[]>> {
    @Override
    public List<Order[]> get() {
        return new ArrayList<>();
    }
}
