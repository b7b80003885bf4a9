public enum Signal { RED, AMBER, GREEN }
