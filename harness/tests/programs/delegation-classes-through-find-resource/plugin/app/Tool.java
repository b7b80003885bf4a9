package app;

import java.io.InputStream;
import java.util.concurrent.Callable;

public class Tool implements Callable<Object> {
    @Override
    public Object call() throws Exception {
        try (InputStream in = Tool.class.getResourceAsStream("Tool.class")) {
            return Integer.toHexString(in.read()) + " " + (Tool.class.getResource("/app/None") == null)
                    + " " + (Tool[].class.getResource("Tool.class") != null);
        }
    }
}
