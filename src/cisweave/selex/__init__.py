"""Whether methylation keeps a factor off its sites: NOMe accessibility at methyl-SELEX motifs."""
