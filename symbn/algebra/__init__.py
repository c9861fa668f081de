"""The expression tree, and how it is planned, counted and evaluated."""
