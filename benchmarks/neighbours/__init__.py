"""What one visitor can cost everyone else. Usage: python -m benchmarks.neighbours [CASE ...]"""
