"""Networks to and from files and other programs' objects: one module for each format."""
