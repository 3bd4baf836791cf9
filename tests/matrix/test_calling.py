import anndata
import numpy as np
import pandas as pd
import pytest

from cisweave.core.errors import BAD_INPUT, InputError
from cisweave.matrix.calling import call_cells
from cisweave.matrix.options import FragmentOptions


@pytest.fixture
def barcodes(rng):
    """Give two types that differ twofold in every measure, each kind of debris, and a great many empty droplets."""
    good = {"fragments": 9000, "tss_enrichment": 12, "tss_cuts": 500, "in_peaks": 0.6, "mitochondrial": 0.02}
    good |= {"duplicates": 0.7, "mapped": 0.97}
    kinds = {
        "glia": (300, {}),
        "neuron": (100, {"fragments": 4500, "tss_enrichment": 6, "in_peaks": 0.3, "mitochondrial": 0.04}),
        "min_fragments": (20_000, {"fragments": 20}),
        "min_tss_enrichment": (30, {"tss_enrichment": 1.5}),
        "min_in_peaks": (30, {"in_peaks": 0.08}),
        "max_mitochondrial": (30, {"mitochondrial": 0.4}),
        "min_mapped": (30, {"mapped": 0.4}),
    }
    table = pd.DataFrame([good | own for count, own in kinds.values() for _ in range(count)])
    table *= rng.uniform(0.85, 1.03, table.shape)
    return table.assign(
        kind=np.repeat(list(kinds), [count for count, _ in kinds.values()]), barcode=table.index.map(str)
    )


def test_automatic_cutoffs_drop_the_debris_and_no_cell_type(barcodes):
    reasons, cutoffs = call_cells(barcodes, FragmentOptions())
    assert list(reasons) == list(barcodes["kind"].replace(["glia", "neuron"], ""))
    assert cutoffs["barcodes_dropped"].sum() == (reasons != "").sum()


def test_a_given_cutoff_takes_the_automatic_ones_place(barcodes):
    reasons, cutoffs = call_cells(barcodes, FragmentOptions(min_tss_enrichment=0, min_fragments=5000))
    assert set(barcodes["kind"][reasons == ""]) == {"glia", "min_tss_enrichment"}
    assert set(cutoffs.query("source == 'given'")["cutoff"]) == {"min_tss_enrichment", "min_fragments"}
    with pytest.raises(InputError, match=r"no barcode passes max_duplicates = 0\.5; the best has 0\.59"):
        call_cells(barcodes, FragmentOptions(max_duplicates=0.5))


def test_listed_barcodes_are_the_cells_and_must_match(barcodes):
    assert list(np.flatnonzero(call_cells(barcodes, FragmentOptions(), ["1", "900", "gone"])[0] == "")) == [1, 900]
    with pytest.raises(InputError, match=r"no listed barcode \('1-1'\) is among the sample's \('0', '1', '2', ...\)"):
        call_cells(barcodes, FragmentOptions(), ["1-1"])


def test_regions_that_meet_no_fragment_are_refused(cisweave, write):
    write("a.tsv", "chr1\t1\t5\tA\n")
    write("a.bed", "chr1\t50\t59\n")
    assert "no fragment ends in any" in cisweave("matrix atac --fragments a.tsv --regions a.bed --out x", BAD_INPUT)


@pytest.mark.parametrize("build", ["hg19", "hg38", "mm10"])
def test_only_the_cells_own_build_has_a_tss_enrichment(cisweave, data, build):
    folder = data / "atac/bams_per_cell"
    cisweave(f"reads fragments {' '.join(map(str, sorted(folder.glob('*.bam'))[:4]))} --per-cell --out a.tsv.gz")
    tss = data / f"atac/annotation/{build}.refGene.TSS.bed.gz"
    command = f"matrix atac --fragments a.tsv.gz --regions {folder}/peaks.bed.gz --tss {tss} --out x.h5ad"
    if build == "hg19":
        cisweave(command)
        assert anndata.read_h5ad("x.h5ad").obs["tss_enrichment"].min() > 4
    else:
        assert "different builds: the most open regions are 'chr" in cisweave(command, BAD_INPUT)
