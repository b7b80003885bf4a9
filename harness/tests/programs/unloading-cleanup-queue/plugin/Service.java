public class Service {}
