public class Expired extends RuntimeException {
    private static final long serialVersionUID = 1;
}
