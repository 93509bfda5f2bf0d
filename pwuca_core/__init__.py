"""What knows nothing of people or games."""
