"""Variables, tables and networks."""
