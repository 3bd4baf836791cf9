"""Cell types from methylomes, as in snmC2T-seq (Luo et al. 2019)."""
