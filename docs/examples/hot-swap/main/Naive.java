/** Loads the plugin anew in every round. */
public class Naive {
    public static void main(String[] args) throws Exception {
        for (int round = 1; round <= 4; round++) {
            if (round == 3) {
                Deployment.upgrade();
            }
            System.out.println(Deployment.load().get());
        }
    }
}
