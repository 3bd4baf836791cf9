"""Counts from batches, from ALLCools and from RNA, in one file that MuData reads."""

import h5py
import mudata
import numpy as np
import pytest
import zarr

from cisweave.core.errors import BAD_INPUT
from tests.builders import allc_text, random_sites

COUNT = "--chrom-sizes sizes --genes genes.gtf --bin-size 1000 --nome-bin-size 1000"


def read(path):
    return mudata.read_h5mu(path)


@pytest.fixture
def counted(cisweave, write, rng):
    """Count the NOMe cells a, b and c, and the plain cell d."""
    write("sizes", "chr1\t5000\n")
    write("genes.gtf", 'chr1\t.\tgene\t1\t900\t.\t+\t.\tgene_id "G1.4"; gene_name "Gad1";\n')
    for cell in "abcd":
        contexts = ["CGA", "CCC"] if cell == "d" else ["ACGA", "ACCC", "GCTA"]
        write(cell, allc_text("chr1", random_sites(rng, 900, 5000, contexts)))
    cisweave(f"matrix allc a b c d {COUNT} --nome --untreated d --out all")
    return read("all/counts.h5mu")


def test_batches_leave_no_trace(cisweave, counted, tmp_path):
    cisweave(f"matrix allc c a {COUNT} --nome --out one")
    cisweave(f"matrix allc d b {COUNT} --nome --untreated d --out two")
    cisweave("matrix gather two/counts.h5mu one/counts.h5mu --out batched.h5mu")
    cisweave("matrix gather all/counts.h5mu --out whole.h5mu")
    assert (tmp_path / "batched.h5mu").read_bytes() == (tmp_path / "whole.h5mu").read_bytes()
    gathered = read("batched.h5mu")
    assert list(gathered["nome"].obs_names) == [*"abc"]
    assert (gathered["nome"].X != counted["nome"].X).nnz == 0 < counted["nome"].X.nnz
    for layer, values in counted["bins"].layers.items():
        np.testing.assert_array_equal(gathered["bins"].layers[layer], values)


def test_a_sheet_chooses_the_cells_and_matches_their_rna(cisweave, counted, write):
    write(
        "rna.txt",
        "# featureCounts\nGeneid\tChr\tStart\tEnd\tStrand\tLength\tx/R1.bam\tx/R2.bam\nG1\t1\t1\t9\t+\t9\t5\t7\n",
    )
    write("cells.csv", "cell,rna_cell,donor\nc,R1,007\na,R2,x\nd,,x\n")
    cisweave("matrix gather all/counts.h5mu --rna rna.txt --genes genes.gtf --sheet cells.csv --out x.h5mu")
    gathered = read("x.h5mu")
    assert gathered["bins"].obs["donor"].to_dict() == {"a": "x", "c": "007", "d": "x"}
    assert gathered["rna"].to_df().iloc[:, 0].to_dict() == {"a": 7, "c": 5}
    assert list(gathered["rna"].var["gene_name"]) == ["Gad1"]

    write("wrong.csv", "cell\na\ne\n")
    for arguments, message in {
        "--rna rna.txt": "no cell of the RNA ('R1', 'R2') is a methylome's",
        "--sheet wrong.csv": "wrong.csv, line 3: the cell 'e' is not among the counted ones",
        "all/counts.h5mu": "cells stand twice",
    }.items():
        assert message in cisweave(f"matrix gather all/counts.h5mu {arguments} --out y.h5mu", BAD_INPUT)


@pytest.mark.parametrize("layout", ["zarr", "netcdf"])
def test_takes_an_mcds(cisweave, counted, layout):
    bins = counted["bins"]
    arrays = {
        "cell": np.array(bins.obs_names, "S"),
        "mc_type": np.array(["CHN", "CGN"], "S"),
        "count_type": np.array(["mc", "cov"], "S"),
        "chrom1k_chrom": np.array(bins.var["chrom"], "S"),
        **{f"chrom1k_{'bin_' * (layout == 'netcdf')}{side}": bins.var[side].to_numpy() for side in ("start", "end")},
        "chrom1k_da": np.moveaxis(
            [[bins.layers[f"{k}_{c}"] for k in ("mc", "cov")] for c in ("CH", "CG")], (0, 1), (2, 3)
        ),
    }
    group = zarr.open_group("x.mcds/chrom1k", zarr_format=2) if layout == "zarr" else h5py.File("x.mcds", "w")
    for name, values in arrays.items():
        group[name] = values
    del group
    assert "has bins of 100000 bases" in cisweave("matrix gather x.mcds --out x.h5mu", BAD_INPUT)
    cisweave("matrix gather x.mcds --bin-size 1000 --out x.h5mu")
    taken = read("x.h5mu")["bins"]
    assert list(taken.var_names) == list(bins.var_names)
    assert taken.obs["mcg"].to_dict() == bins.obs["mcg"].to_dict()
    np.testing.assert_array_equal(taken.layers["mc_CH"], bins.layers["mc_CH"])
