package host;

import com.google.gson.JsonObject;
import java.util.HashMap;
import java.util.Map;

public final class Registry {
    private static final Map<String, Object> SERVICES = new HashMap<>();

    static {
        SERVICES.put("settings", new JsonObject());
    }

    public static Object lookUp(String name) {
        return SERVICES.get(name);
    }
}
