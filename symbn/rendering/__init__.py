"""Results as text, LaTeX, Markdown, HTML, JSON and pictures."""
