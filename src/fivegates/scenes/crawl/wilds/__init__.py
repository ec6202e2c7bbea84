"""What a `wilds` table adds to a crawl: drawn caves, grass, water, fire, and enemies' habits."""
