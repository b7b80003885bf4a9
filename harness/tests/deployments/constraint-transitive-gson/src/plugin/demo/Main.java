package demo;

import middle.Relay;

public final class Main {
    public static void main(String[] args) {
        System.out.println(Relay.settings().size());
    }
}
