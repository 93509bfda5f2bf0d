"""Faults during play. Usage: python -m benchmarks.drill [--short] [single | cluster | pooled]"""
