package demo;

import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.config.Configurator;

public final class Main {
    public static void main(String[] args) {
        Configurator.setRootLevel(Level.INFO);
        LogManager.getLogger("demo").info("started");
    }
}
