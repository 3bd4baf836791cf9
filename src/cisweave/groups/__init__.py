"""Pseudobulks: the summed calls of a group of cells."""
