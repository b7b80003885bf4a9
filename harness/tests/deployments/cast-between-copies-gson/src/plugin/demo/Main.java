package demo;

import com.google.gson.JsonObject;
import host.Registry;

public final class Main {
    public static void main(String[] args) {
        JsonObject settings = (JsonObject) Registry.lookUp("settings");
        System.out.println(settings.size());
    }
}
