"""The palette, sprites, pictures, font and sounds, kept as text."""
