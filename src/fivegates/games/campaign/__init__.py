"""The Five Gates: one party, all five ways of playing, and a dragon."""
