import re

import pytest

from cisweave.core.cytosines import CG, CONTEXTS, GCY
from cisweave.core.errors import BAD_INPUT
from cisweave.io.allc import read_allc
from tests.builders import dna, table


def coverage(positions):
    return "".join(f"1\t{at + 1}\t{at + 1}\t50\t{at % 3}\t1\n" for at in sorted(positions))


@pytest.fixture
def contexts(rng, write):
    """Write a genome, and give each cytosine's strand and four-letter context."""
    genome = dna(rng, 3000)
    write("genome.fa", f">chr1\n{genome}\n")
    other = genome.translate(str.maketrans("ACGT", "TGCA"))
    plus = {at: ("+", genome[at - 1 : at + 3]) for at in range(3, 2997) if genome[at] == "C"}
    return plus | {at: ("-", other[at + 1 : at - 3 : -1]) for at in range(3, 2997) if other[at] == "C"}


@pytest.mark.parametrize(("flag", "first"), [("", 1), ("--nome", 0)])
def test_the_genome_tells_each_sites_strand_and_context(cisweave, write, contexts, flag, first):
    write("cell.cov.gz", coverage(contexts))
    cisweave(f"reads bismark cell.cov.gz --genome genome.fa {flag} --out .")
    found = table("cell.allc.tsv.gz", header=None).iloc[:, 1:6].to_numpy().tolist()
    assert found == [
        [at + 1, strand, word[first:], at % 3, at % 3 + 1] for at, (strand, word) in sorted(contexts.items())
    ]


def test_without_a_genome_the_two_files_tell_cpg_from_gpc_and_gcg_is_neither(cisweave, write, tmp_path, contexts):
    def matching(pattern):
        return sorted(at for at, (_, word) in contexts.items() if re.match(pattern, word))

    write("cell.cov", coverage(matching(".CG")))
    write("gpc.cov", coverage(matching("GC")))
    cisweave("reads bismark cell.cov --gpc gpc.cov --out .")
    for kind, pattern in [(CG, "[^G]CG"), (GCY, "GC[^G]")]:
        ((_, found),) = read_allc(tmp_path / "cell.allc.tsv.gz", kind)
        assert found["position"].tolist() == matching(pattern)
        assert len(CONTEXTS[found["context"][0]]) == 4


def test_calls_of_another_build_are_refused(cisweave, write, tmp_path, contexts):
    write("cell.cov", coverage(at + 1 for at in contexts))
    assert "are no cytosine of the genome" in cisweave("reads bismark cell.cov --genome genome.fa --out x", BAD_INPUT)
    assert not list(tmp_path.glob("x/*"))
