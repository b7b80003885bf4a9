import java.io.IOException;

public class Service extends Base {
    public static double scale(long value, double factor) {
        return value * factor;
    }

    @Override
    public String name() {
        return "service";
    }

    public void fail() throws IOException {
        throw new IOException("refused");
    }

    private char secret() {
        return 's';
    }
}
