"""LAC key encapsulation, version 3a, and its sparse polynomial multiplier."""
