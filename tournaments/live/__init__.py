"""Getting changes to open screens."""
