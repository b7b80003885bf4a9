package demo;

import com.fasterxml.jackson.databind.ObjectMapper;

public final class Main {
    public static void main(String[] args) {
        System.out.println(new ObjectMapper().createObjectNode());
    }
}
