package host;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Collections;

public final class Settings {
    public static String asJson() throws IOException {
        return new ObjectMapper().writeValueAsString(Collections.singletonMap("port", 80));
    }
}
