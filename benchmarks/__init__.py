"""Times each kernel beside its peer, in one run, and reports how far their answers agree."""
