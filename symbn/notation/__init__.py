"""Text to trees, and trees to text, LaTeX and SymPy."""
