"""Cells x features, from fragments and from methylation calls."""
