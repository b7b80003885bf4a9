package demo;

import com.google.gson.JsonObject;
import host.Checks;

public final class Main {
    public static void main(String[] args) {
        System.out.println(Checks.settings() + Checks.notNull(new JsonObject()).size());
    }
}
