"""What a move and a socket cost. Usage: python -m benchmarks.speed [MEASURE ...]"""
