"""What several figures of this lesson use."""
