"""LD scores of 53 annotations, as library calls that read the PLINK files, against pyldsc."""

from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyldsc

from benchmarks.timing import DATA, Result, timed
from cisweave.heritability.ld import ld_scores
from cisweave.heritability.options import WindowOptions
from cisweave.io.plink import SNP_MAJOR, read_plink
from cisweave.io.tables import write_table

COPIES, ANNOTATIONS = 10, 53
SNPS_PER_CM, REGRESSION_SHARE = 3313, 0.12  # as in the 1000 Genomes panel, with the HapMap 3 SNPs


def measure(folder: Path) -> Iterator[Result]:
    """Time the usual job, and then every SNP. pyldsc, like ldsc, scores every SNP for either."""
    rng, prefix = np.random.default_rng(1), str(folder / "panel")
    snps = _write_panel(prefix, rng)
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


def _write_panel(prefix: str, rng: np.random.Generator) -> pd.Series:
    """Lay copies of a real stretch end to end, with the people shuffled in each."""
    source = DATA / "ldsc/eur503_chr20_dense/eur503.20"
    real = read_plink(str(source))
    bits = np.unpackbits(real.genotypes, axis=1, bitorder="little").reshape(len(real.snps), -1, 2)
    shuffled = [bits[:, rng.permutation(real.people)].reshape(len(bits), -1) for _ in range(COPIES)]
    genotypes = np.packbits(np.vstack(shuffled), axis=1, bitorder="little")
    place = (real.snps["CM"] - real.snps["CM"].min()).to_numpy() / np.ptp(real.snps["CM"])
    snps = pd.concat([real.snps] * COPIES, ignore_index=True)
    snps["CM"] = (np.arange(COPIES)[:, None] + place).ravel() * len(real.snps) / SNPS_PER_CM
    snps["SNP"], snps["BP"] = [f"rs{number}" for number in snps.index], snps.index * 300 + 1
    write_table(snps, Path(f"{prefix}.bim"), header=False)
    Path(f"{prefix}.bed").write_bytes(SNP_MAJOR + genotypes.tobytes())
    Path(f"{prefix}.fam").write_bytes(Path(f"{source}.fam").read_bytes())
    return snps["SNP"]
