"""Text is translated as it is shown. Content and runs keep their own words, and their digests."""
