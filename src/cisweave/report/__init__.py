"""Figures, drawn from the other stages' tables."""
