from cisweave.core.dna import encode
from cisweave.core.gmcy import is_gmcy
from cisweave.core.region_set import RegionSet
from cisweave.core.sequences import Genome
from cisweave.motifs.options import ScanOptions
from cisweave.motifs.scan import Scanner
from cisweave.selex.accessibility import cg_matches, measure_accessibility
from cisweave.selex.options import AccessibilityOptions
from tests.builders import motif, regions, sites

PALINDROME, WITHOUT_CG = "GTCACGTGAC", "GTCATATGAC"
GENOME = Genome(
    [("chr1", encode("".join(f"{word:A<1000}" for word in ["", PALINDROME, WITHOUT_CG, PALINDROME]).encode()))]
)
SCANNER = Scanner([motif(PALINDROME, "with"), motif(WITHOUT_CG, "without")], ScanOptions())


def test_a_match_counts_once_if_it_holds_a_cg_and_touches_a_region():
    dmrs = regions(("chr1", 990, 1001), ("chr1", 1009, 3000))
    assert cg_matches(dmrs, GENOME, SCANNER).iloc[:, :3].to_numpy().tolist() == [["chr1", 1005, 0]]


def test_gmcy_is_judged_against_the_surrounding_100_kb():
    closed = [(position, 1, 10) for position in range(100)] + [(100, 4, 10)]
    open_ = [(10**6 + position, 3, 10) for position in range(100)] + [(10**6 + 100, 4, 10)]
    assert is_gmcy(sites(*closed, *open_), 2.5).nonzero()[0].tolist() == [100]


def test_counts_the_gcy_sites_within_the_flank():
    far = [(position, 0, 9, "GCTA") for position in range(100)]
    near = [(904, 9, 9, "GCTA"), (905, 9, 9, "GCTA"), (950, 9, 9, "GCGA"), (1105, 0, 9, "GCCA"), (1106, 9, 9, "GCTA")]
    dmrs = [RegionSet("a_hypo", "cell_type_dmr", regions(("chr1", 1000, 1010)), cell_type="a", direction="hypo")]
    counts, _ = measure_accessibility([("1", sites(*far, *near))], dmrs, GENOME, SCANNER, AccessibilityOptions())
    assert counts[["matches", "covered_sites", "gmcy_sites"]].to_numpy().tolist() == [[1, 2, 1], [0, 0, 0]]
    assert counts[["has_ca", "has_cg"]].to_numpy().tolist() == [[True, True], [True, False]]


def test_a_profile_runs_along_each_matchs_strand():
    genome = Genome([("chr1", encode("".join(f"{word:A<3000}" for word in ["", "GGATCGTTCC", "GGAACGATCC"]).encode()))])
    calls = [(position, 0, 9, "GCTA") for position in range(100)] + [(3205, 9, 9, "GCTA"), (5805, 9, 9, "GCTA")]
    dmrs = [RegionSet("a_hypo", "cell_type_dmr", regions(("chr1", 2900, 6100)), cell_type="a", direction="hypo")]
    scanner = Scanner([motif("GGATCGTTCC")], ScanOptions())
    counts, profile = measure_accessibility([("1", sites(*calls))], dmrs, genome, scanner, AccessibilityOptions())
    assert profile[["offset", "covered_sites", "gmcy_sites"]].to_numpy().tolist() == [[200, 2, 2]]
    assert counts[["matches", "has_ca"]].to_numpy().tolist() == [[2, False]]
