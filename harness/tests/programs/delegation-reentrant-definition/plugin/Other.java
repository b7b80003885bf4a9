public class Other extends Base {}
