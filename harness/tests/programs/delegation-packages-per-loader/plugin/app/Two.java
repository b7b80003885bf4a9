package app;

public class Two {}
