"""The tree of cell types, and the regions whose methylation differs along it."""
