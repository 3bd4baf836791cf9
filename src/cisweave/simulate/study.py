"""Writes the simulated study: its inputs, its parameter file and, apart from them, its truth."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

from cisweave.core.dna import Motif, decode
from cisweave.core.errors import InputError
from cisweave.core.intervals import COLUMNS
from cisweave.io.allc_writer import write_allc
from cisweave.io.bed import write_bed
from cisweave.io.bgzf import write_bgzf
from cisweave.io.files import write_text
from cisweave.io.jaspar import read_jaspar
from cisweave.io.plink import SNP_MAJOR
from cisweave.io.tables import write_table
from cisweave.simulate.atac import make_sample, promoters
from cisweave.simulate.genetics import GWAS_PEOPLE, Population
from cisweave.simulate.genome import invent_factors, make_genome
from cisweave.simulate.methylomes import CellType, Cytosines
from cisweave.simulate.plan import FACTORS, PROGRAMMES, SHARES, SIZES, TRAIT_TYPE, TREE, TYPES, Plan, make_plan
from cisweave.simulate.rna import count_rna

_METHYLOMES, _PANEL_PEOPLE = 300, 500

_NOTICE = "# A simulated study, written by `cisweave demo`. None of its data is real.\n"
_PARAMETERS = """
genome:
  build: simulated
  fasta: genome/genome.fa
  genes: genome/genes.gtf

atac:
  samples: atac/samples.csv
  regions: atac/peaks.bed

methylomes:
  cells: methylomes/cells.csv
  nome: true
  rna: methylomes/rna.tsv

cells:
  markers: genome/markers.csv

groups:
  nome_peaks: false  # they need MACS3, which a plain install lacks

topics:
  counts: [3, 6, 9, 12]
  markers: genome/markers.csv
  gene_sets: genome/programmes.gmt

selex:
  motifs: [selex/motifs.meme]
  calls: selex/calls.tsv
  min_matches: 3  # the genome is a five-hundredth of a human's

heritability:
  traits: gwas/traits.csv
  build: simulated
  panel: gwas/panel.
  weights: gwas/weights.
  baseline_regions: [genome/genes.bed]
  chromosomes: [1, 2]
"""


def simulate_study(folder: Path, seed: int) -> None:
    """Write `study.yaml`, the files that it names, and `truth/`. Only an earlier simulated study is overwritten."""
    parameters = folder / "study.yaml"
    if any(folder.glob("*")) and not (parameters.is_file() and parameters.read_bytes().startswith(_NOTICE.encode())):
        raise InputError("holds files that are not of a simulated study", "Give --outdir another folder", folder)
    write_text(_NOTICE + _PARAMETERS, parameters)
    write_text(json.dumps(yaml.safe_load(_PARAMETERS)), folder / "study.json")  # for the test profile to read
    rng = np.random.default_rng(seed)
    plan, factors = make_plan(rng), invent_factors(rng)
    motifs = {motif.id: motif for motif in read_jaspar(2018)}
    codes = make_genome(plan, motifs | factors, rng)
    _write_genome(codes, plan, folder / "genome")
    _write_selex(factors, folder / "selex")
    cells = [_write_methylomes(codes, plan, folder / "methylomes", rng), _write_atac(plan, folder / "atac", rng)]
    _write_gwas(plan, folder / "gwas", rng)
    write_table(count_rna(plan, cells[0], *rng.spawn(1)), folder / "methylomes/rna.tsv")
    _write_truth(plan, pd.concat(cells), motifs, folder / "truth")


def _write_genome(codes: np.ndarray, plan: Plan, folder: Path) -> None:
    lines = []
    for chrom, bases in zip(SIZES, np.split(codes, np.cumsum(list(SIZES.values()))[:-1]), strict=True):
        letters = decode(bases).decode()
        lines += [f">{chrom} simulated", *(letters[at : at + 60] for at in range(0, len(letters), 60))]
    write_text("\n".join(lines) + "\n", folder / "genome.fa")
    genes = [
        f'{chrom}\tsimulated\tgene\t{start + 1}\t{end}\t.\t+\t.\tgene_id "SIMG{number:03}"; gene_name "{name}";\n'
        for number, (chrom, start, end, name) in enumerate(plan.genes[[*COLUMNS, "name"]].to_numpy(), 1)
    ]
    write_text("".join(genes), folder / "genes.gtf")
    write_bed(plan.genes[COLUMNS], folder / "genes.bed")
    sets = plan.genes.groupby("programme")["name"].agg(list).to_dict()
    gmt = ["\t".join([name, "simulated", *members]) + "\n" for name, members in sets.items()]
    write_text("".join(gmt), folder / "programmes.gmt")
    markers = [f"{name},{gene}\n" for name in TYPES for gene in sets[name][:5]]
    write_text("cell_type,gene\n" + "".join(markers), folder / "markers.csv")


def _write_selex(factors: dict[str, Motif], folder: Path) -> None:
    lines = ["MEME version 4", "ALPHABET= ACGT"]
    for motif in factors.values():
        lines += [f"\nMOTIF {motif.id} {motif.name}"]
        lines += [f"letter-probability matrix: alength= 4 w= {len(motif.probabilities)} nsites= {motif.sites}"]
        lines += [" ".join(f"{value:.2f}" for value in column) for column in motif.probabilities]
    write_text("\n".join(lines) + "\n", folder / "motifs.meme")
    write_table(pd.DataFrame(FACTORS.items(), columns=["tf", "call"]), folder / "calls.tsv")


def _write_methylomes(codes: np.ndarray, plan: Plan, folder: Path, rng: np.random.Generator) -> pd.DataFrame:
    names = [f"nucleus{number:03}" for number in range(1, _METHYLOMES + 1)]
    cells = pd.DataFrame({"cell": names, "type": rng.choice(TYPES, len(names), p=SHARES), "assay": "methylome"})
    cytosines = Cytosines(codes)
    for name, members in cells.groupby("type")["cell"]:
        cell_type = CellType(name, plan, cytosines)
        for cell in members:
            write_allc(cell_type.cell(rng), folder / f"{cell}.allc.tsv.gz", index=False)
    rows = [f"{cell},{cell}.allc.tsv.gz,plate{1 + number // 100}\n" for number, cell in enumerate(names)]
    write_text("cell,allc,plate\n" + "".join(rows), folder / "cells.csv")
    return cells


def _write_atac(plan: Plan, folder: Path, rng: np.random.Generator) -> pd.DataFrame:
    samples, cells = ["donor1", "donor2"], []
    write_bed(pd.concat([plan.enhancers, promoters(plan)])[COLUMNS], folder / "peaks.bed")
    for sample in samples:
        fragments, types = make_sample(plan, rng)
        text = "# simulated\n" + fragments.to_csv(sep="\t", header=False, index=False, lineterminator="\n")
        write_bgzf([text.encode()], folder / f"{sample}.fragments.tsv.gz")
        cells.append(pd.DataFrame({"cell": f"{sample}:" + types.index, "type": types, "assay": "atac"}))
    rows = [f"{sample},{sample}.fragments.tsv.gz\n" for sample in samples]
    write_text("sample,fragments\n" + "".join(rows), folder / "samples.csv")
    return pd.concat(cells)


def _write_gwas(plan: Plan, folder: Path, rng: np.random.Generator) -> None:
    population = Population(rng)
    panel, weights = population.panel(_PANEL_PEOPLE, rng), population.weights()
    people = "".join(f"sim{number} sim{number} 0 0 0 -9\n" for number in range(panel.people))
    for chromosome, rows in panel.snps.groupby("CHR").indices.items():
        write_table(panel.snps.iloc[rows], folder / f"panel.{chromosome}.bim", header=False)
        write_text(people, folder / f"panel.{chromosome}.fam")
        (folder / f"panel.{chromosome}.bed").write_bytes(SNP_MAJOR + panel.genotypes[rows].tobytes())
        write_table(weights[weights["CHR"] == chromosome], folder / f"weights.{chromosome}.l2.ldscore.gz")
    traits = {"simulated_trait": plan.enhancers[plan.enhancers["programme"] == TRAIT_TYPE], "simulated_null": None}
    for trait, regions in traits.items():
        write_table(population.gwas(regions, rng), folder / f"{trait}.txt.gz")
    rows = [f"{trait},{trait}.txt.gz,{GWAS_PEOPLE}\n" for trait in traits]
    write_text("trait,sumstats,n\n" + "".join(rows), folder / "traits.csv")


def _write_truth(plan: Plan, cells: pd.DataFrame, motifs: dict[str, Motif], folder: Path) -> None:
    programmes = [
        (name, ",".join(each.cell_types), each.motif, motifs[each.motif].name if each.motif else "")
        for name, each in PROGRAMMES.items()
    ]
    tables = {
        "cells": cells,
        "enhancers": plan.enhancers,
        "programmes": pd.DataFrame(programmes, columns=["programme", "types", "motif_id", "motif_name"]),
        "factors": pd.DataFrame(FACTORS.items(), columns=["motif_name", "call"]),
        "traits": pd.DataFrame({"trait": ["simulated_trait", "simulated_null"], "type": [TRAIT_TYPE, ""]}),
    }
    for name, table in tables.items():
        write_table(table, folder / f"{name}.tsv")
    write_text(TREE + "\n", folder / "tree.newick")
