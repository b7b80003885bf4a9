public class Item {}
