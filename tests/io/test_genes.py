import pytest

from cisweave.core.errors import InputError
from cisweave.io.genes import read_genes


def test_gtf_becomes_zero_based(write):
    gene = '1\tx\tgene\t1\t50\t.\t-\t.\tgene_id "G1"; gene_name "Sox2";\n'
    gtf = "#!build\n" + gene + gene.replace("\tgene\t", "\texon\t")
    assert read_genes(write("genes.gtf", gtf)).to_numpy().tolist() == [["1", 0, 50, "G1", "Sox2"]]


def test_gff3_is_named_as_the_cause(write):
    with pytest.raises(InputError, match="Use GTF, not GFF3"):
        read_genes(write("genes.gff", "1\tx\tgene\t1\t50\t.\t-\t.\tID=G1\n"))
