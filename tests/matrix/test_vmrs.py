import mudata
import numpy as np
import pandas as pd
import pytest

from tests.builders import allc_text, random_sites, regions, table, touches

PLANTED = regions(*(("chr1", start, start + 2000) for start in (50_000, 200_000, 333_000)))


@pytest.fixture
def cells(rng, write, cisweave):
    """Write and pool 24 cells. Every other one is unmethylated in the planted regions, and all are in a fourth."""
    every, cells = random_sites(rng, 8000, 400_000, ["CGA"]), []
    for number in range(24):
        made = every[rng.random(len(every)) < 0.3]
        starts = [120_000, *PLANTED["start"]][: 1 + 3 * (number % 2)]
        is_low = np.any([(made["position"] - start) // 2000 == 0 for start in starts], axis=0)
        made["methylated"] = rng.binomial(made["coverage"], np.where(is_low, 0.05, 0.85))
        write(f"{number}.allc", allc_text("chr1", made))
        cells.append(pd.DataFrame(made))
    write("sizes", "chr1\t400000\n")
    cisweave(f"groups pool {files(range(24))} --out pool.gz")
    return cells


def files(numbers):
    return " ".join(f"{number}.allc" for number in numbers)


def test_finds_the_planted_regions_however_the_cells_are_batched(cisweave, cells, tmp_path):
    for name, numbers in {"all": range(24), "few": range(5), "rest": range(5, 24)}.items():
        cisweave(f"matrix scan {files(numbers)} --pooled pool.gz --chrom-sizes sizes --out {name}")
    cisweave("matrix vmrs all --chrom-sizes sizes --out whole.bed")
    cisweave("matrix vmrs rest few --chrom-sizes sizes --out batched.bed")
    assert (tmp_path / "whole.bed").read_text() == (tmp_path / "batched.bed").read_text()
    found = table("whole.bed", names=list(PLANTED))
    assert touches(found, PLANTED).all()
    assert touches(PLANTED, found).all()


def test_residuals_are_those_of_a_plain_reference(cisweave, cells, write):
    write("vmrs.bed", "chr1\t50000\t52000\n")
    cisweave("matrix allc 0.allc 1.allc --vmrs vmrs.bed --pooled pool.gz --chrom-sizes sizes --out .")
    pooled = pd.concat(cells).groupby("position")[["methylated", "coverage"]].sum()
    found = mudata.read_h5mu("counts.h5mu")["vmrs"].X.toarray().ravel()
    for cell, residual in zip(cells, found, strict=False):
        own = cell.query("50000 <= position < 52000")
        distances = np.abs(own["position"].to_numpy()[:, None] - pooled.index.to_numpy()) / 500
        weights = (1 - distances**3).clip(0) ** 3 * np.log1p(pooled["coverage"].to_numpy(float))
        mean = weights @ (pooled["methylated"] / pooled["coverage"]).to_numpy() / weights.sum(1)
        assert residual == pytest.approx((own["methylated"] / own["coverage"] - mean).sum() / (len(own) + 1), abs=1e-5)
