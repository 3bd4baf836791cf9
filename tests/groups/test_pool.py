import tracemalloc

import numpy as np
import pandas as pd
import pysam
import pytest

from cisweave.io.allc import read_allc
from cisweave.io.allc_writer import write_allc
from tests.builders import allc_text, random_sites, sites, table


@pytest.mark.parametrize("copies", [1, 15], ids=["at once", "by way of batches"])
def test_sums_sites_whatever_the_order_and_style_of_chromosomes(cisweave, write, rng, tmp_path, copies):
    layouts = [["chr1", "chr2"], ["2", "1"], ["chr2"], [], ["chr3", "chr1"]] * copies
    cells = [[(chrom, random_sites(rng, 60, 100, ["CGA"])) for chrom in layout] for layout in layouts]
    for number, cell in enumerate(cells):
        for _, made in cell:
            made["position"] *= 20_000  # over several windows
        write(f"{number}.allc", "".join(allc_text(*each) for each in cell))
    cisweave(f"groups pool {' '.join(f'{number}.allc' for number in range(len(cells)))} --out out/pool.gz")
    pooled = dict(read_allc(tmp_path / "out/pool.gz"))
    assert list(pooled) == ["chr1", "chr2", "chr3"]
    for name, found in pooled.items():
        rows = pd.DataFrame(np.concatenate([made for cell in cells for chrom, made in cell if chrom[-1] == name[-1]]))
        plain = rows.groupby("position")[["methylated", "coverage"]].sum()
        assert found[["position", "methylated", "coverage"]].tolist() == plain.to_records().tolist()
    with pysam.TabixFile("out/pool.gz") as index:
        assert len(list(index.fetch("chr2"))) == len(pooled["chr2"])
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["pool.gz", "pool.gz.tbi"]


@pytest.mark.parametrize("files", ["nome plain", "plain nome"])
def test_a_gpc_site_takes_no_calls_of_cells_that_cannot_tell_it(cisweave, write, files):
    write("nome", allc_text("chr1", sites((1, 1, 1, "GCTA"), (5, 1, 1, "ACGT"), (9, 0, 1, "ACTA"))))
    write("plain", allc_text("chr1", sites((1, 0, 5, "CTA"), (5, 2, 3, "CGT"))))
    cisweave(f"groups pool {files} --only CG --only GCY --out pool.gz")
    assert table("pool.gz", header=None)[[3, 4, 5]].to_numpy().tolist() == [["GCTA", 1, 1], ["ACGT", 3, 4]]


def test_memory_does_not_grow_with_the_files(cisweave, rng, tmp_path):
    write_allc([("chr1", random_sites(rng, 20_000, 10**7, ["CGA"]))], tmp_path / "cell.gz", index=False)

    def peak(files):
        tracemalloc.start()
        cisweave(f"groups pool {'cell.gz ' * files} --out pool.gz")
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(256) < 1.2 * peak(64)
