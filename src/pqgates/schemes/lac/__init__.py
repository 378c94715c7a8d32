"""LAC key encapsulation, version 3a."""
