"""Partitioned heritability by stratified LD score regression (Finucane et al. 2015)."""
