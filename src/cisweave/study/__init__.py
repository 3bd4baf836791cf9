"""Checks a study before any heavy work, and tells Nextflow what to run."""
