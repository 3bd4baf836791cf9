"""Builds the tools' images."""
