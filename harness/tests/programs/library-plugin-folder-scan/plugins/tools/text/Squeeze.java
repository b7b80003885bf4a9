package tools.text;

import java.util.function.Function;

public class Squeeze implements Function<String, Object> {
    @Override
    public Object apply(String text) {
        return text.replaceAll("(\\w)\\1+", "$1").replaceFirst("^\\s+", "");
    }
}
