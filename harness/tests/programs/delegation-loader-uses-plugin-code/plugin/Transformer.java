import java.io.UnsupportedEncodingException;
import java.util.function.Function;

public class Transformer implements Function<byte[], byte[]> {
    @Override
    public byte[] apply(byte[] bytes) {
        try {
            return new String(bytes, "ISO-8859-1").replace("plain", "woven").getBytes("ISO-8859-1");
        } catch (UnsupportedEncodingException e) {
            throw new AssertionError(e);
        }
    }
}
