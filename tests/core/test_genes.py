from cisweave.core.genes import extended, start_sites, territories
from tests.builders import genes


def spans(table):
    return table[["start", "end"]].to_numpy().tolist()


def test_genes_begin_and_grow_on_their_own_strands():
    sites = start_sites(genes(("1", 10, 50, "+", "a"), ("1", 100, 200, "-", "b")))
    assert spans(sites) == [[10, 11], [199, 200]]
    assert spans(extended(sites, 30, 5)) == [[0, 16], [194, 230]]


def test_a_territory_ends_at_the_next_core_or_at_its_limit():
    cores = genes(
        ("1", 500, 600, "+", "a"), ("1", 700, 900, "-", "b"), ("1", 800, 850, "+", "c"), ("2", 650, 660, "+", "d")
    )
    assert spans(territories(cores, extended(cores, 300, 300))) == [[200, 700], [600, 1200], [800, 850], [350, 960]]
