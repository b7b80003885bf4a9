package p;

public class Both {}
