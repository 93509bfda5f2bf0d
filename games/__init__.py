import pwuca_core.moved  # noqa: F401  (old paths in this package still import)
