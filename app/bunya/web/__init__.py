"""Routes, caching and limits."""
