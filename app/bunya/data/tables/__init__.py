"""Reading a reader's file."""
