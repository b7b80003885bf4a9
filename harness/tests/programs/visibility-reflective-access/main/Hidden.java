class Hidden {
    public static int everyone() {
        return 4;
    }
}
