"""A stored game as it is now: loading it, who may see it, and what each viewer is told."""
