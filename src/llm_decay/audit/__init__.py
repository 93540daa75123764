"""Claims, published evidence, and the checks that tie them together."""
