# snmC-seq alone: cell types, their tree, DMRs, the motifs in them, and each branch's regulators.
# Copy this file beside your data. Paths are relative to it, or URLs. docs/parameters.md lists every parameter.

genome:
  build: mm10
  fasta: reference/mm10.fa.gz  # or just chrom_sizes, to skip the motifs
  genes: reference/gencode.vM23.annotation.gtf.gz

methylomes:
  cells: cells.csv  # cell,allc or cell,bismark; perhaps donor, technology and any columns of your own
  # counts: [study.mcds]  # if ALLCools has counted them

cells:
  markers: markers.csv  # cell_type,gene, to name the types by
  # labels: cell_type  # a column of the sheet, to use your own types

lineage:
  fdr: 0.01
  # replicate: donor  # a column of the sheet; a DMR must then show in two donors
  # bulk: bulk.csv  # sample,allc,group

motifs:
  jaspar: 2024
