# Regions that you have, from any assay: their motifs, and their share of each trait's heritability.
# Copy this file beside your data. Paths are relative to it, or URLs. docs/parameters.md lists every parameter.

region_sets: regions.csv  # name,regions (a BED file)

genome:
  build: hg19
  fasta: reference/hg19.fa.gz  # leave it out to skip the motifs

motifs:
  jaspar: 2024

# Delete this section to get the motifs alone.
heritability:
  traits: traits.csv  # trait,sumstats, and n for a file that gives no sample size
  build: hg19  # the panel's. If the regions' is another, give a file as `chain`
  panel: reference/1000G_EUR_Phase3_plink/1000G.EUR.QC.
  weights: reference/1000G_Phase3_weights_hm3_no_MHC/weights.hm3_noMHC.
  baseline: reference/baseline_v1.2/baseline.
