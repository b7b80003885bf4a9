public class Optional extends Exception {
    private static final long serialVersionUID = 1;
}
