"""Traits simulated over the real genotypes of chromosome 1, which have a known answer."""

import gzip

import numpy as np
import pandas as pd
import pytest

from cisweave.core.intervals import region_table
from cisweave.core.region_set import RegionSet
from cisweave.heritability.annotate import Annotator
from cisweave.heritability.ld import ALLELES, ld_scores
from cisweave.heritability.options import ModelOptions, SetOptions, WindowOptions
from cisweave.heritability.reference import frequencies, regression_snps, weights
from cisweave.heritability.regress import partition
from cisweave.heritability.sets import carry_over
from cisweave.io.chain import read_chain
from cisweave.io.plink import read_plink

PEOPLE, HERITABILITY, TILE, LENGTH, BLOCK = 100_000, 0.04, 10_000, 249_000_000, 100


class Chromosome:
    def __init__(self, panel):
        self.panel, self.frequency = panel, frequencies(panel)
        self.weights = weights(panel, regression_snps(panel.snps, self.frequency, [panel.snps["SNP"]]), WindowOptions())
        alleles = ALLELES[panel.genotypes].reshape(len(panel.snps), -1)[:, : panel.people]
        centred = np.nan_to_num(alleles - 2 * self.frequency[:, None].astype(np.float32))
        self.unit = centred / np.linalg.norm(centred, axis=1, keepdims=True)

    def traits(self, variance, count, rng):
        """Draw Z from the genotypes themselves. A panel's r is noise over long distances, so blocks stand alone."""
        effects = (
            rng.normal(size=(len(variance), count))
            * np.sqrt(PEOPLE * HERITABILITY * variance / variance.sum())[:, None]
        )
        z = [
            unit @ (unit.T @ effects[start : start + BLOCK] + rng.normal(size=(self.panel.people, count)))
            for start in range(0, len(variance), BLOCK)
            for unit in [self.unit[start : start + BLOCK]]
        ]
        return [pd.DataFrame({"SNP": self.panel.snps["SNP"], "Z": each, "N": PEOPLE}) for each in np.vstack(z).T]

    def marks(self, sets):
        return Annotator(sets).annotate(self.panel.snps)

    def tests(self, traits, sets):
        scores = ld_scores(self.panel, self.marks(sets), None, WindowOptions())
        about = pd.DataFrame({"kind": [each.kind for each in sets], "assay": ""}, [each.stem for each in sets])
        options = ModelOptions(joint=False)
        return [partition(each, self.weights, [], [scores], options, about=about).tests for each in traits]


@pytest.fixture(scope="module")
def chromosome(data, tmp_path_factory):
    source, prefix = data / "ldsc/scz_bip_chr1/eur503_hm3.1", tmp_path_factory.mktemp("panel") / "panel"
    for suffix in (".bed", ".bim"):
        prefix.with_suffix(suffix).write_bytes(
            gzip.decompress(source.with_name(f"{source.name}{suffix}.gz").read_bytes())
        )
    prefix.with_suffix(".fam").symlink_to(f"{source}.fam")
    return Chromosome(read_plink(str(prefix)))


def tiles(name, starts, build=""):
    return RegionSet(name, "cell_type_dmr", region_table("chr1", starts, starts + TILE), build)


def some(starts, share, rng):
    return starts[rng.random(len(starts)) < share]


def test_null_annotations_have_calibrated_p_values(chromosome, rng):
    sets = [tiles(f"null{number}", some(np.arange(0, LENGTH, TILE), 0.05, rng)) for number in range(30)]
    found = pd.concat(chromosome.tests(chromosome.traits(np.ones(len(chromosome.unit)), 20, rng), sets))
    # For 600 independent tests, each bound is about three standard errors away.
    assert 0.023 < (found["pvalue"] < 0.05).mean() < 0.077
    assert 0.91 < found["z"].std() < 1.09


def test_a_planted_annotation_is_found(chromosome, rng):
    sets = [tiles(f"type{number}", some(np.arange(0, LENGTH, TILE), 0.05, rng)) for number in range(8)]
    traits = chromosome.traits(1 + 20.0 * chromosome.marks(sets)["type3"].to_numpy(), 3, rng)
    for found in chromosome.tests(traits, sets):
        assert found.index[0] == "type3"
        assert found["qvalue"].iloc[0] < 0.01


def test_a_trait_of_conserved_regions_marks_no_lifted_cell_type(chromosome, rng, write):
    conserved = some(np.arange(0, LENGTH, TILE), 0.1, rng)
    header = "chain 1 chr1 300000000 + {0} {1} chr1 300000000 + {0} {1} 1\n{2}\n"
    chain = read_chain(write("a.chain", "".join(header.format(start, start + TILE, TILE) for start in conserved)))
    mouse = [tiles(f"type{number}", some(np.arange(0, LENGTH, TILE), 0.3, rng), "mm10") for number in range(6)]
    traits = chromosome.traits(1.0 * chromosome.marks([tiles("conserved", conserved)])["conserved"].to_numpy(), 3, rng)
    default, without = (
        pd.concat(chromosome.tests(traits, carry_over(mouse, "hg19", chain, options)[0]))
        for options in (SetOptions(), SetOptions(union_control=False))
    )
    assert default["qvalue"].min() > 0.05
    assert (without["qvalue"] < 0.05).mean() > 0.9
