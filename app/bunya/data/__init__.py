"""Fixed datasets, generated ones, and reading a reader's table."""
