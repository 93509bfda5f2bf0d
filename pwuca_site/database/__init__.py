"""Migrating, backing up and restoring."""
