"""Pools of threads and of processes. Whatever is slow, or waits for the outside, runs on one."""
