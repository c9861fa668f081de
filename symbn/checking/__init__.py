"""Read a hand calculation, judge each link and name the mistake."""
