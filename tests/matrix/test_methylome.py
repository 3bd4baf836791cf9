import re

import numpy as np
import pytest

from cisweave.core.cytosines import CONTEXTS
from cisweave.core.errors import InputError
from cisweave.io.allc import read_allc
from cisweave.io.bed import read_chrom_sizes
from cisweave.matrix.methylome import count_methylomes
from cisweave.matrix.options import MethylomeOptions
from tests.builders import random_sites, regions, sites, table

NOME = MethylomeOptions(nome=True, bin_size=1000, nome_bin_size=1000)
PATTERNS = {"CG": "[ACT]CG.", "CH": "[ACT]C[ACT].", "GCY": "GC[CT].", "HCY": "[ACT]C[CT]."}


def test_sums_each_context_in_bins_and_overlapping_genes(rng):
    contexts = [context for context in CONTEXTS if re.fullmatch("[ACGT]{4}", context)]
    made = random_sites(rng, 2400, 2500, contexts)
    genes = regions(("chr1", 900, 2100), ("chr1", 0, 1000), ("chr1", 950, 951)).assign(gene_id=[*"abc"])
    found = count_methylomes({"cell": [("1", made), ("lambda", made)]}, {"chr1": 2500}, genes, NOME)
    for matrix in (found["bins"], found["genes"]):
        for context, pattern in PATTERNS.items():
            own = made[[bool(re.fullmatch(pattern, CONTEXTS[each])) for each in made["context"]]]
            inside = np.array([np.isin(own["position"], range(row.start, row.end)) for row in matrix.var.itertuples()])
            np.testing.assert_array_equal(matrix.layers[f"mc_{context}"][0], inside @ own["methylated"])
            np.testing.assert_array_equal(matrix.layers[f"cov_{context}"][0], inside @ own["coverage"])


def test_each_cells_levels_leave_out_gpc():
    made = sites((1, 3, 4, "ACGT"), (2, 1, 10, "ACCC"), (3, 0, 10, "TCAT"), (4, 9, 9, "GCCC"), (5, 0, 9, "GCGA"))
    cells = count_methylomes({"cell": [("chr1", made)]}, {"chr1": 2500}, None, NOME)["bins"].obs
    assert cells.loc["cell"].to_dict() == {"cg_calls": 4, "mcg": 0.75, "mch": 0.05, "mccc": 0.1}


def test_a_real_cell_sums_as_pandas_sums_it(data):
    folder = data / "methyl/allcools_snmc_8cells"
    path, sizes = folder / "Cell01.allc.tsv.gz", read_chrom_sizes(folder / "mm10.main.chrom.sizes")
    bins = count_methylomes({"cell": read_allc(path)}, sizes, None, MethylomeOptions())["bins"]
    rows = table(path, names=["chrom", "position", "strand", "context", "mc", "cov", "flag"])
    rows = rows[rows["context"].str.contains("C[ACT].$") & rows["chrom"].isin(sizes)]
    plain = rows.groupby(["chrom", (rows["position"] - 1) // 100_000 * 100_000])["cov"].sum()
    ours = bins.var.assign(cov=bins.layers["cov_CH"][0]).set_index(["chrom", "start"])["cov"]
    assert ours[ours > 0].to_dict() == plain.to_dict() != {}


def test_a_bin_is_open_with_three_methylated_gcy_in_a_row_within_500_bases():
    runs = [
        [(100, 1), (200, 1), (599, 1)],
        [(1100, 1), (1200, 1), (1600, 1)],  # too far apart
        [(2500, 1), (2510, 1), (2520, 0), (2530, 1)],  # broken
        [(3990, 1), (4010, 1), (4020, 1)],  # counts for its middle site's bin
    ]
    made = sites(*((position, methylated, 1, "GCTA") for run in runs for position, methylated in run))
    nome = count_methylomes({"cell": [("chr1", made)]}, {"chr1": 5000}, None, NOME)["nome"]
    assert nome.X.toarray().tolist() == [[1, 0, 0, 0, 1]]


@pytest.mark.parametrize(("open_level", "fdr"), [(0.3, 1), (0.6, 1 / 8)])
def test_the_false_discovery_rate_is_what_endogenous_methylation_explains(rng, open_level, fdr):
    made = random_sites(rng, 400_000, 10**6, ["GCTA", "ACTA", "CCTA", "TCCA"])
    made["coverage"] = 1
    made["methylated"] = rng.random(len(made)) < np.where(made["context"] == CONTEXTS.index("GCTA"), open_level, 0.3)
    nome = count_methylomes({"cell": [("chr1", made)]}, {"chr1": 10**6}, None, NOME)["nome"]
    assert nome.obs["nome_fdr"].item() == pytest.approx(fdr, rel=0.1)


def test_neither_the_size_of_pieces_nor_the_cell_before_leaves_a_trace(rng):
    made, other = (random_sites(rng, 300, 20_000, ["GCTA", "ACTA", "ACGA"]) for _ in range(2))
    pieces = [("chr1", piece) for piece in np.array_split(made, 200)]
    cells = {"whole": [("chr1", made)], "other": [("chr2", other), ("chr1", other)], "pieces": pieces}
    found = count_methylomes(cells, {"chr1": 20_000, "chr2": 20_000}, None, NOME)
    for counts in [*found["bins"].layers.values(), found["nome"].X.toarray(), found["nome"].obs.to_numpy()]:
        assert counts[0].any()
        np.testing.assert_array_equal(counts[0], counts[2])


def test_nome_needs_the_upstream_base():
    with pytest.raises(InputError, match="no upstream base"):
        count_methylomes({"cell": [("chr1", sites((1, 1, 1, "CGA")))]}, {"chr1": 5000}, None, NOME)
