"""One module for each file format. All checking of input happens here."""
