package demo;

import org.apache.commons.lang3.Versions;

public final class Main {
    public static void main(String[] args) {
        System.out.println(Versions.parse("1.8"));
    }
}
