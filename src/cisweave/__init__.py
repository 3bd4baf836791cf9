"""Cell types, their regulators and their share of genetic risk, from single-cell epigenomes."""

__version__ = "0.1.0"
