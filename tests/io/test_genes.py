import pytest

from cisweave.core.errors import InputError
from cisweave.io.genes import read_exons, read_genes, read_start_sites


def test_gtf_becomes_zero_based(write):
    gene = '1\tx\tgene\t1\t50\t.\t-\t.\tgene_id "G1"; gene_name "Sox2";\n'
    gtf = "#!build\n" + gene + gene.replace("\tgene\t", "\texon\t")
    assert read_genes(write("genes.gtf", gtf)).to_numpy().tolist() == [["1", 0, 50, "-", "G1", "Sox2"]]
    assert read_exons(write("genes.gtf", gtf)).to_numpy().tolist() == [["1", 0, 50]]


@pytest.mark.parametrize("row", ["1\t49\t49\t-", "1\t49\t50", "1\t0\t50\tSox2\t0\t-", "1\t49\t90\tSox2\t0\t+"])
def test_a_start_site_may_be_a_point_or_a_gene(write, row):
    assert read_start_sites(write("tss.bed", row)).iloc[0, :3].tolist() == ["1", 49, 50]


def test_a_gene_with_no_strand_has_no_start(write):
    path = write("genes.bed", "1\t0\t50\tSox2\n")
    with pytest.raises(InputError, match="line 1: the strand '' is neither"):
        read_genes(path, stranded=True)
    with pytest.raises(InputError, match="line 1: 1:0-50 has no strand"):
        read_start_sites(path)


def test_gff3_is_named_as_the_cause(write):
    with pytest.raises(InputError, match="Use GTF, not GFF3"):
        read_genes(write("genes.gff", "1\tx\tgene\t1\t50\t.\t-\t.\tID=G1\n"))
