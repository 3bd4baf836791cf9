"""LD scores of 53 annotations, as library calls that read the PLINK files, against pyldsc."""

from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyldsc

from benchmarks.panels import REGRESSION_SHARE, write_panel
from benchmarks.timing import Result, timed
from cisweave.heritability.ld import ld_scores
from cisweave.heritability.options import WindowOptions
from cisweave.io.plink import read_plink

COPIES, ANNOTATIONS = 10, 53


def measure(folder: Path) -> Iterator[Result]:
    """Time the usual job, and then every SNP. pyldsc, like ldsc, scores every SNP for either."""
    rng, prefix = np.random.default_rng(1), str(folder / "panel")
    snps = write_panel(prefix, COPIES, rng)["SNP"]
    marks = pd.DataFrame(rng.random((len(snps), ANNOTATIONS)) < np.geomspace(1, 0.005, ANNOTATIONS))
    with redirect_stdout(None):
        theirs, peer = timed(lambda: pyldsc.estimate_ldscore(prefix, ld_wind_cm=1, annot=marks.to_numpy()))

    def score(wanted: pd.Series | None) -> pd.DataFrame:
        result = ld_scores(read_plink(prefix), marks, wanted, WindowOptions())
        return result.scores.set_axis(result.snps["SNP"])

    jobs = [("the regression's 12%", snps.sample(frac=REGRESSION_SHARE, random_state=rng), 10), ("all", None, None)]
    for name, wanted, target in jobs:
        ours, scores = timed(partial(score, wanted))
        expected = peer["ldscore"].set_index("SNP").loc[scores.index].iloc[:, -ANNOTATIONS:]
        agreement = f"largest difference {np.abs(scores.to_numpy() - expected.to_numpy(float)).max():.4f}"
        yield Result(f"LD scores, {name} of {len(snps):,} SNPs", "pyldsc", theirs, ours, target, agreement)
