package middle;

import com.google.gson.JsonObject;
import host.Settings;

public final class Relay {
    public static JsonObject settings() {
        return Settings.read();
    }
}
