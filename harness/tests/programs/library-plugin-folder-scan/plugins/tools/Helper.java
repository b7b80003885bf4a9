package tools;

public abstract class Helper {}
