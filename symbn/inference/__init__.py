"""From a query to its steps and its answer."""
