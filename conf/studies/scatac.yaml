# scATAC alone: topics, cell clusters, and the motifs of each topic.
# Copy this file beside your data. Paths are relative to it, or URLs. docs/parameters.md lists every parameter.

genome:
  build: hg38
  fasta: reference/hg38.fa.gz  # leave it out to skip the motifs

atac:
  samples: samples.csv  # sample,fragments, and any columns of your own
  regions: peaks.bed
  # For a matrix that exists already, give these in place of samples:
  # matrix: matrix.mtx.gz
  # cells: barcodes.tsv

topics:
  counts: [10, 20, 30, 40, 50]  # if the largest is chosen, add larger ones and resume
  iterations: 500

motifs:
  jaspar: 2024
