"""Motif scanning and enrichment, with the scores of FIMO and AME."""
