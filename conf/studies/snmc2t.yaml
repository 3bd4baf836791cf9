# snmC2T-seq with snATAC, through every stage, with the settings of Luo et al. 2019. The manual's pages on
# methods say where those themselves differ from the paper's.
# Copy this file beside your data. Paths are relative to it, or URLs. docs/parameters.md lists every parameter.

genome:
  build: hg19
  fasta: reference/hg19.fa.gz
  genes: reference/gencode.v28lift37.annotation.gtf.gz
  blacklist: reference/hg19-blacklist.v2.bed.gz

atac:
  samples: atac_samples.csv  # sample,bam
  barcode_tag: name
  min_fragments: 1001
  max_duplicates: 0.5
  max_mitochondrial: 0.1

groups:
  extension: 73
  peak_fdr: 0.01

methylomes:
  cells: methylomes.csv  # cell,allc,reads,mapping_rate,donor; the files need four-letter contexts
  rna: [feature_counts.txt]
  nome: true
  bin_size: 100000
  nome_bin_size: 5000

cells:
  max_mccc: 0.03
  min_mcg: 0.5
  max_mch: 0.2
  min_reads: 500000
  min_mapping_rate: 0.5
  min_bin_coverage: 250
  max_bin_coverage: 2500
  min_genes: 200
  features: 3000
  integration: scanorama
  resolution: 1
  subcluster_resolution: 0.8
  min_markers: 10

lineage:
  level: subcluster
  # classes: classes.csv  # cell_type,class, once you know which clusters are excitatory and which inhibitory
  fdr: 0.01
  min_sites: 2
  min_difference: 0.3

motifs:
  jaspar: 2018
  window: 500
  background: reference/non_brain_dmrs.bed  # the DMRs of other tissues (Schultz et al. 2015)
  match_background: false  # as in the paper; true guards against motifs that only follow GC content
  min_dmrs: 10000

selex:
  motifs: [reference/Methyl_SELEX_human_TFs.tf, reference/SELEX_human_TFs.tf]  # docs/lineage.md says where to get these
  calls: reference/yin2017_table_S3.csv
  site_flank: 25
  threshold: 0.00001
  background_gc: 0.4509  # FIMO's default
  fold: 2.5

heritability:
  traits: traits.csv  # trait,sumstats, and n for a file that gives no sample size
  build: hg19
  panel: reference/1000G_EUR_Phase3_plink/1000G.EUR.QC.
  weights: reference/1000G_Phase3_weights_hm3_no_MHC/weights.hm3_noMHC.
  baseline_regions: [reference/non_brain_dmrs.bed]  # the paper's baseline; `baseline` takes a published one
  fetal_peaks: [reference/fetal_brain_dnase_1.bed, reference/fetal_brain_dnase_2.bed]  # for vestigial enhancers
