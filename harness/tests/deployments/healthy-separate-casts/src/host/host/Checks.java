package host;

import com.google.gson.JsonObject;

public final class Checks {
    public static int settings() {
        return notNull(new JsonObject()).size();
    }

    public static <T> T notNull(T value) {
        if (value == null) {
            throw new IllegalArgumentException();
        }
        return value;
    }
}
