package host;

import com.google.gson.Gson;

public final class Json {
    public static final Gson SHARED = new Gson();
}
