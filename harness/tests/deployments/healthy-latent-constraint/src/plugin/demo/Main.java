package demo;

import host.Settings;

public final class Main {
    public static void main(String[] args) {
        Object settings = Settings.read();
        System.out.println(settings);
    }
}
