package app;

public class Tool extends Base {}
