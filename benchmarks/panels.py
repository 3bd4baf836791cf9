"""A reference panel as dense as that of 1000 Genomes, and GWAS of its size."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import ndtr

from benchmarks.timing import DATA
from cisweave.io.large_tables import write_columns
from cisweave.io.plink import SNP_MAJOR, read_plink
from cisweave.io.tables import write_table

SNPS_PER_CM, SPACING, REGRESSION_SHARE = 3313, 300, 0.12  # the last is that of the HapMap 3 SNPs


def write_panel(prefix: str, copies: int, rng: np.random.Generator) -> pd.DataFrame:
    """Lay copies of a real stretch end to end, with the people shuffled in each."""
    source = DATA / "ldsc/eur503_chr20_dense/eur503.20"
    real = read_plink(str(source))
    bits = np.unpackbits(real.genotypes, axis=1, bitorder="little").reshape(len(real.snps), -1, 2)
    shuffled = [bits[:, rng.permutation(real.people)].reshape(len(bits), -1) for _ in range(copies)]
    genotypes = np.packbits(np.vstack(shuffled), axis=1, bitorder="little")
    place = (real.snps["CM"] - real.snps["CM"].min()).to_numpy() / np.ptp(real.snps["CM"])
    snps = pd.concat([real.snps] * copies, ignore_index=True)
    snps["CM"] = (np.arange(copies)[:, None] + place).ravel() * len(real.snps) / SNPS_PER_CM
    snps["SNP"], snps["BP"] = [f"rs{number}" for number in snps.index], snps.index * SPACING + 1
    snps["CHR"] = "1"
    write_table(snps, Path(f"{prefix}.bim"), header=False)
    Path(f"{prefix}.bed").write_bytes(SNP_MAJOR + genotypes.tobytes())
    Path(f"{prefix}.fam").write_bytes(Path(f"{source}.fam").read_bytes())
    return snps


def genome_snps(count: int, rng: np.random.Generator) -> pd.DataFrame:
    """Give SNPs in 22 chromosomes of one size, of which a sixth are strand-ambiguous."""
    chromosome, place = np.divmod(np.arange(count), -(-count // 22))
    ids = "rs" + pd.Series(rng.permutation(count), dtype="int64[pyarrow]").astype("string[pyarrow]")
    other = pd.Categorical.from_codes(rng.choice(3, count, p=[4 / 6, 1 / 6, 1 / 6]), ["G", "C", "T"])
    return pd.DataFrame({"CHR": chromosome + 1, "SNP": ids, "BP": place * SPACING + 1, "A1": "A", "A2": other})


def write_gwas(snps: pd.DataFrame, z: np.ndarray, path: Path, rng: np.random.Generator) -> None:
    """Write summary statistics with the columns and digits of a consortium's file."""
    frequency, info = rng.beta(0.8, 2, len(z)), rng.beta(20, 0.8, len(z))
    columns = {"FRQ": frequency, "INFO": info, "BETA": z * 0.02, "SE": 0.02, "P": np.maximum(2 * ndtr(-abs(z)), 1e-6)}
    write_columns([snps.assign(**columns, N=100_000).round({"FRQ": 4, "INFO": 3, "BETA": 5, "P": 6})], path)
