package app;

public class One {}
