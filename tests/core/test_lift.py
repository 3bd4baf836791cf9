import pytest

from cisweave.core.errors import InputError
from cisweave.core.lift import Lifter
from cisweave.io.chain import read_chain
from cisweave.topics.options import LiftOptions
from tests.builders import regions, table

CHAINS = """
chain 9 chr1 1000 + 100 300 chrA 2000 + 500 690 1
50 20 10
130

chain 9 chr1 1000 + 400 500 chrB 2000 - 0 100 2
100

chain 9 chr1 1000 + 450 500 chrC 2000 + 0 50 3
50
"""


def test_lifts_across_gaps_and_strands_but_not_to_two_places(write):
    spans = [(110, 120), (140, 180), (152, 168), (400, 410), (460, 470), (299, 390)]
    lifted = Lifter(read_chain(write("a.chain", CHAINS)), LiftOptions().min_lifted).lift(
        regions(*(("1", *each) for each in spans))
    )
    assert lifted.to_records().tolist() == [(0, "chrA", 510, 520), (1, "chrA", 540, 570), (3, "chrB", 1990, 2000)]


@pytest.mark.parametrize(("text", "message"), [(CHAINS[:-4], "ends within"), (CHAINS.replace("130", "131"), "line 4")])
def test_a_damaged_chain_is_refused(write, text, message):
    with pytest.raises(InputError, match=message):
        read_chain(write("a.chain", text))


def test_real_genes_land_where_the_other_builds_table_has_them(cisweave, data, write):
    new, old = (table(data / f"motif/gene_sets/GREATv4.genes.{build}.tsv.gz") for build in ("hg38", "hg19"))
    write("starts.bed", "".join(f"{chrom}\t{at}\t{at + 1}\n" for chrom, at in new[["CHROM", "POS"]].to_numpy()))
    cisweave(f"topics lift starts.bed --chain {data}/motif/liftover/hg38ToHg19.over.chain.gz --build hg19 --out out")
    lifted = table("out/user_starts.bed", names=["CHROM", "POS", "end"])
    assert len(lifted) > 0.99 * len(new)
    assert len(lifted.merge(old)) > 0.5 * len(new)  # the others were given new start sites between the releases
