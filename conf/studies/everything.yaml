# A study with every kind of input. Copy it beside your data, and delete the sections that you have no data for.
# Paths are relative to this file. docs/parameters.md lists every parameter.

genome:
  build: hg19
  fasta: reference/hg19.fa.gz
  genes: reference/gencode.v28lift37.annotation.gtf.gz

atac:
  samples: atac_samples.csv  # sample,fragments
  regions: peaks.bed

methylomes:
  cells: methylomes.csv  # cell,allc
  nome: true

topics:
  counts: [10, 20, 30, 40, 50]

region_sets: my_regions.csv  # name,regions

selex:
  motifs: reference/methyl_selex.meme
  calls: reference/methyl_selex_calls.tsv  # tf,call

heritability:
  traits: traits.csv  # trait,sumstats,n
  build: hg19
  panel: reference/1000G_EUR_Phase3_plink/1000G.EUR.QC.
  weights: reference/1000G_Phase3_weights_hm3_no_MHC/weights.hm3_noMHC.
  baseline: reference/baseline_v1.2/baseline.
