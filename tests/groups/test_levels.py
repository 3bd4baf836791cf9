import numpy as np
import pandas as pd
import pybigtools

from cisweave.core.cytosines import CONTEXTS
from tests.builders import allc_text, random_sites


def test_each_track_holds_its_contexts_level_in_each_covered_bin(cisweave, write, rng, tmp_path):
    made = random_sites(rng, 60_000, 299_990, ["ACGT", "ACAT", "GCTA", "GCGA"])
    write("sizes", "chr1\t299990\nchr2\t100\n")
    write("pool.allc", allc_text("1", made))
    cisweave("groups levels pool.allc --name T --chrom-sizes sizes --nome --out .")
    for name, context, step in [("mCG", "ACGT", 50), ("mCH", "ACAT", 5000), ("GmCY", "GCTA", 50)]:
        own = pd.DataFrame(made[made["context"] == CONTEXTS.index(context)])
        sums = own.groupby(own["position"] // step * step)[["methylated", "coverage"]].sum()
        with pybigtools.open(f"T.{name}.bw") as track:
            starts, _, levels = np.array(list(track.records("chr1"))).T
        assert list(starts) == list(sums.index)
        np.testing.assert_allclose(levels, sums["methylated"] / sums["coverage"], rtol=1e-6)

    write("cpg.allc", allc_text("1", random_sites(rng, 9, 99, ["CGN"])))
    cisweave("groups levels cpg.allc --name T --chrom-sizes sizes --out cpg")
    assert [path.name for path in (tmp_path / "cpg").iterdir()] == ["T.mCG.bw"]
