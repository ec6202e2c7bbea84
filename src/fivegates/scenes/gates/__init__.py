"""Encounters: each carries a journey's party into one of the classic ways of playing, and back."""
