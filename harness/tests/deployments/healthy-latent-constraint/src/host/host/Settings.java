package host;

import com.google.gson.JsonObject;

public final class Settings {
    public static JsonObject read() {
        return new JsonObject();
    }
}
