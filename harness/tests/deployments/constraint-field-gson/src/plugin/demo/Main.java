package demo;

import host.Json;

public final class Main {
    public static void main(String[] args) {
        System.out.println(new Main());
    }

    @Override
    public String toString() {
        return Json.SHARED.toJson("demo");
    }
}
