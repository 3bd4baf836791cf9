import numpy as np
import pandas as pd
import pytest

from cisweave.core.cytosines import concatenate
from cisweave.core.errors import InputError
from cisweave.core.stats import benjamini_hochberg
from cisweave.groups.pool import pool
from cisweave.io.allc import read_allc
from cisweave.io.jaspar import read_jaspar
from cisweave.lineage.dmr import compare
from cisweave.lineage.options import DmrOptions
from cisweave.lineage.tables import dmr_table, group_table, site_table
from cisweave.simulate.genome import invent_factors, make_genome
from cisweave.simulate.methylomes import CellType, Cytosines
from cisweave.simulate.plan import make_plan
from tests.builders import sites, table

SITES = 20_000
USUAL = np.full(SITES, 0.85)
STRETCH = np.where(np.arange(SITES) % 500 < 10, np.arange(SITES) // 500, -1)  # 40 of ten sites each


def compared(*methylomes, **options):
    """Compare groups a, b, ..., each a methylome or a tuple of replicates."""
    groups = [each if isinstance(each, tuple) else (each,) for each in methylomes]
    named = {name: {str(at): one for at, one in enumerate(own)} for name, own in zip("abcdefgh", groups, strict=False)}
    return compare(named, DmrOptions(**options))


def dmrs_of(*rows, **options):
    """Compare two samples given as rows of position and each one's methylated calls, out of 200."""
    found = compared(*([("chr1", sites(*((row[0], row[side], 200) for row in rows)))] for side in (1, 2)), **options)
    return found.dmrs[["start", "end", "sites"]].join(dmr_table(found)["hypomethylated_samples"]).to_numpy().tolist()


def sample(rng, levels, depth=25, chrom="chr1"):
    made = np.repeat(sites((0, 0, 0)), len(levels))
    made["position"], made["coverage"] = np.arange(len(levels)) * 50, rng.poisson(depth, len(levels))
    made["methylated"] = rng.binomial(made["coverage"], levels)
    return [(chrom, made)]


def lowered(*stretches):
    return np.where(np.isin(STRETCH, stretches), 0.15, USUAL)


def test_sites_join_up_to_the_gap_and_while_their_direction_holds():
    rows = [(0, 0, 200), (250, 0, 200), (501, 0, 200), (510, 0, 200), (520, 200, 0), (530, 200, 0), (900, 200, 0)]
    assert dmrs_of(*rows) == [[0, 252, 2, "a"], [501, 512, 2, "a"], [520, 532, 2, "b"]]


def test_a_dmr_needs_a_large_difference_over_all_its_sites():
    rows = [(0, 0, 120), *((position, 100, 100) for position in (10, 20, 30)), (40, 0, 120)]
    assert dmrs_of(*rows) == []
    assert dmrs_of(*rows, min_difference=0.2) == [[0, 42, 2, "a"]]


def test_strands_merge_at_the_plus_position_even_when_it_is_not_covered():
    a = sites((10, 5, 10), (11, 15, 15, "CGA", True), (15, 9, 9, "CAT"), (21, 30, 30, "CGA", True))
    found = site_table(compared([("chr1", a)], [("1", sites((10, 0, 30), (15, 0, 9, "CAT"), (20, 0, 30)))]))
    assert found[["pos", "strand", "mc_a", "h_a"]].to_numpy().tolist() == [[11, "+", 20, 25], [21, "+", 30, 30]]


def test_gcg_and_the_sex_chromosomes_are_left_out():
    def methylome(level):
        rows = sites((10, level, 30, "GCGA"), (20, level, 30, "ACGA"))
        return [(chrom, rows) for chrom in ("chr1", "chrX", "chrY_random")]

    assert compared(methylome(0), methylome(30)).sites[["chrom", "start"]].to_numpy().tolist() == [["chr1", 20]]
    assert len(compared(methylome(0), methylome(30), autosomes_only=False).sites) == 3


def test_samples_of_two_genomes_are_refused(rng):
    with pytest.raises(InputError, match="no chromosome"):
        compared(sample(rng, USUAL), sample(rng, USUAL, chrom="NC_000001.11"))


@pytest.mark.parametrize("depths", [(25, 25), (8, 400), (3000, 2000), (15, 25, 40), (12, 15, 20, 20, 30, 40)], ids=str)
def test_planted_dmrs_are_found_with_their_groups_and_the_false_discovery_rate_holds(rng, depths):
    owners = np.arange(40) % len(depths)
    samples = [sample(rng, lowered(*np.flatnonzero(owners == at)), depth) for at, depth in enumerate(depths)]
    found = compared(*samples, fdr=0.05)
    is_false = STRETCH[found.sites["start"] // 50] < 0
    assert is_false.sum() <= 0.05 * len(is_false) + 2 * np.sqrt(0.05 * len(is_false))
    stretches = (found.dmrs["start"] + 1000) // 25_000
    assert len(set(stretches)) >= 36
    assert list(dmr_table(found)["hypomethylated_samples"]) == ["abcdef"[owner] for owner in owners[stretches]]


def test_one_group_may_be_hypermethylated_alone_and_two_hypomethylated_together(rng):
    found = dmr_table(compared(*(sample(rng, lowered(*own)) for own in [(0, 1), (0, 1), (0,), (0,), ()])))
    calls = found[["hypermethylated_samples", "hypomethylated_samples"]].to_numpy().tolist()
    assert calls == [["e", ""], ["c,d,e", "a,b"]]


def test_adjoining_stretches_of_different_groups_stay_apart():
    rows = [[(50 * site, 20 * (site // 10 != own), 20) for site in range(50)] for own in range(5)]
    found = compared(*([("chr1", sites(*own))] for own in rows))
    assert list(dmr_table(found)["hypomethylated_samples"]) == list("abcde")


def test_qvalues_are_over_all_chromosomes(rng):
    def methylome(levels):
        return sample(rng, levels) + sample(rng, USUAL, chrom="chr2")

    a, b = methylome(lowered(*range(40))), methylome(USUAL)
    every, found = compared(a, b, fdr=1).sites, compared(a, b).sites
    expected = benjamini_hochberg(every["pvalue"].to_numpy())
    assert len(every) == 2 * SITES
    assert list(found["qvalue"]) == pytest.approx(expected[expected <= 0.01])


def test_what_only_one_replicate_shows_is_no_dmr(rng):
    a = sample(rng, lowered(0, 1)), sample(rng, lowered(1))
    b = sample(rng, USUAL), sample(rng, USUAL)
    assert list(compared(a, b, min_replicates=1).dmrs["start"] // 25_000) == [0, 1]
    (dmr,) = dmr_table(compared(a, b)).to_dict("records")
    assert dmr["start"] // 25_000 == 1
    assert [round(dmr[f"methylation_level_{name}"]) for name in ("a:0", "a:1", "b:0", "b:1")] == [0, 0, 1, 1]


def test_a_shallow_group_is_named_and_the_others_are_tested_without_it(rng):
    samples = sample(rng, lowered(3)), sample(rng, USUAL, depth=0.3), sample(rng, USUAL)
    found = compared(*samples)
    groups = group_table(found).set_index("group")
    assert groups["note"]["b"].startswith("too little coverage: 0.")
    assert groups["hypo_dmrs"].tolist() == [1, pd.NA, 0]
    assert found.sites.equals(compared(samples[0], samples[2]).sites)


def test_one_cell_type_split_at_random_has_no_dmr_and_two_types_have_many(rng):
    def pooled(cells):
        runs = pool([list(cell) for cell in cells])
        return [(f"chr{key}", concatenate(piece for _, piece in run)) for key, run in runs]

    plan, motifs = make_plan(rng), {motif.id: motif for motif in read_jaspar(2018)}
    cytosines = Cytosines(make_genome(plan, motifs | invent_factors(rng), rng))
    astro, neuron = (CellType(name, plan, cytosines) for name in ("Astro", "Inh-MGE"))
    cells = [list(astro.cell(rng)) for _ in range(120)]
    for ends in ([60], [30], [30, 60, 90], [15, 45]):
        found = compared(*(pooled(cells[at] for at in own) for own in np.split(rng.permutation(120), ends)))
        assert found.tested > 50_000
        assert found.dmrs.empty
    assert len(compared(pooled(cells[:60]), pooled(neuron.cell(rng) for _ in range(60))).dmrs) > 200


@pytest.mark.parametrize(
    ("name", "samples"), [("FB1_vs_HT1", ["FB_1", "HT_1"]), ("all4", ["FB_1", "FB_2", "HT_1", "HT_2"])]
)
def test_real_samples_give_methylpys_tables(data, name, samples):
    folder = data / "methyl/methylpy_mouse_P0_bulk"
    files = {each: {"": read_allc(folder / f"allc_P0_{each}.tsv.gz")} for each in samples}
    found = compare(files, DmrOptions(fdr=1, merge_strands=False))
    theirs = table(folder / f"expected/{name}_rms_results.tsv.gz").iloc[:, :-2]
    ours = site_table(found).set_index("pos", drop=False).loc[theirs["pos"]]
    assert list(ours)[:-1] == list(theirs)
    assert ours[["strand", "mc_class"]].to_numpy().tolist() == theirs[["strand", "mc_class"]].to_numpy().tolist()
    np.testing.assert_allclose(ours.iloc[:, 5:-1], theirs.iloc[:, 5:], atol=2e-4)
    pvalues = ours["pvalue"].to_numpy(float).clip(1 / 3000)
    assert np.corrcoef(np.log(pvalues), np.log(theirs["pvalue"]))[0, 1] > 0.98
    assert np.median(pvalues / theirs["pvalue"]) == pytest.approx(1, abs=0.15)
    assert list(dmr_table(found)) == list(table(folder / f"expected/{name}_rms_results_collapsed.tsv"))
