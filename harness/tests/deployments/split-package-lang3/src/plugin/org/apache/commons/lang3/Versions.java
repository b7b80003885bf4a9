package org.apache.commons.lang3;

public final class Versions {
    public static Object parse(String version) {
        return JavaVersion.get(version);
    }
}
