"""Topic models of accessibility, as in cisTopic (Bravo González-Blas et al. 2019)."""
