package tools;

import java.util.function.Function;

public class Count implements Function<String, Object> {
    @Override
    public Object apply(String text) {
        return text.trim().split("\\s+").length;
    }
}
