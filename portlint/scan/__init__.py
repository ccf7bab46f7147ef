"""From paths to findings: discovery, workers, the cache, and what is new."""
