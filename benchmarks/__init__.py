"""Times each kernel beside its peer, in one run, and checks that both give the same answer."""
