public enum Signal { GREEN, FLASHING, RED }
