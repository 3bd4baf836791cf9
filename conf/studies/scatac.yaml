# scATAC alone: quality control, peaks, topics, named clusters, and the motifs and gene sets of each topic.
# Copy this file beside your data. Paths are relative to it, or URLs. docs/parameters.md lists every parameter.

genome:
  build: hg38
  fasta: reference/hg38.fa.gz
  genes: reference/gencode.annotation.gtf.gz
  blacklist: reference/hg38-blacklist.v2.bed.gz

atac:
  samples: samples.csv  # sample,fragments or sample,bam, and any columns of your own
  # regions: peaks.bed  # without it, MACS3 calls peaks in a first pass
  # matrix: filtered_peak_bc_matrix.h5  # in place of samples

topics:
  counts: [10, 20, 30, 40, 50]  # if the largest is chosen, add larger ones and resume
  markers: markers.csv  # cell_type,gene
  gene_sets: reference/go.gmt
  # batch: sample  # for Harmony, if samples hold the same cell types

motifs:
  jaspar: 2024
