package demo;

import com.fasterxml.jackson.databind.ObjectMapper;
import host.Settings;
import java.io.IOException;

public final class Main {
    public static void main(String[] args) throws IOException {
        System.out.println(new ObjectMapper().readTree(Settings.asJson()).get("port"));
    }
}
