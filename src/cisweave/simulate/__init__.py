"""A small simulated study with a known truth, in the formats of real ones. No analysis imports this."""
