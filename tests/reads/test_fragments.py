import pysam
import pytest

from cisweave.core.errors import BAD_INPUT
from tests.builders import table


def pair(name, start, size, barcode="A", *, mapq=(60, 60), flags=0x3):
    first = f"{name}\t{flags | 0x60}\tchr1\t{start + 1}\t{mapq[0]}\t20M\t=\t{start + size - 19}\t{size}"
    second = f"{name}\t{flags | 0x90}\tchr1\t{start + size - 19}\t{mapq[1]}\t20M\t=\t{start + 1}\t{-size}"
    return [f"{read}\t*\t*\tCB:Z:{barcode}\n" for read in (first, second)]


def rows(path):
    return table(path, header=None).to_numpy().tolist()


@pytest.fixture
def convert(cisweave, write):
    def convert(reads, flags="", status=0):
        write("a.sam", "@SQ\tSN:chr1\tLN:9000\n" + "".join(reads))
        return cisweave(f"reads fragments a.sam {flags} --mapping mapping.tsv --out out.tsv.gz", status)

    return convert


def test_keeps_the_papers_pairs_once_for_each_cell_in_any_order(convert, rng):
    reads = pair("kept", 100, 999) + pair("copy", 100, 999) + pair("other cell", 100, 999, "B")
    reads += pair("long", 200, 1000) + pair("weak mate", 300, 90, mapq=(60, 30)) + pair("weak", 400, 90, mapq=(30, 60))
    reads += pair("improper", 500, 90, flags=0x1) + pair("secondary", 600, 90, flags=0x103)
    reads += pair("unmapped", 700, 90, flags=0xD) + pair("just good", 50, 90, mapq=(31, 31))
    convert(rng.permutation([read.replace(" ", "_") for read in reads]))
    assert sorted(rows("out.tsv.gz")) == [
        ["chr1", 50, 140, "A", 1],
        ["chr1", 100, 1099, "A", 2],
        ["chr1", 100, 1099, "B", 1],
    ]
    rates = table("mapping.tsv", index_col="barcode").loc["A"]
    assert list(rates) == pytest.approx([16, 7 / 8, 6 / 7], rel=1e-5)


def test_a_single_read_is_its_five_prime_base(convert):
    convert([f"AC:{flag}\t{flag}\tchr1\t101\t60\t10M5D10M\t*\t0\t0\t*\t*\n" for flag in (0, 16)], "--barcode-tag name")
    assert rows("out.tsv.gz") == [["chr1", 100, 101, "AC", 1], ["chr1", 124, 125, "AC", 1]]


def test_the_wrong_tag_is_named_with_those_that_reads_have(convert):
    assert "no read has a barcode in XC; 'r' has the tags 'CB'" in convert(
        pair("r", 1, 90), "--barcode-tag XC", BAD_INPUT
    )


def test_real_cells_give_the_pairs_that_bedtools_does(cisweave, bedtools, data, monkeypatch):
    monkeypatch.setattr("cisweave.reads.fragments._HELD", 1000)
    bams = sorted(data.glob("atac/bams_per_cell/*.bam"))[:3]
    cisweave(f"reads fragments {' '.join(map(str, bams))} --per-cell --out out.tsv.gz")
    theirs = set()
    for bam in bams:
        pysam.view("-b", "-f", "2", "-o", "proper.bam", str(bam), catch_stdout=False)
        for chrom, start, end, _, _, mate_end, _, mapq, *_ in bedtools("bamtobed", "-bedpe", "-i", "proper.bam"):
            if int(mapq) > 30 and (stop := max(int(end), int(mate_end))) - int(start) < 1000:
                theirs.add((chrom, int(start), stop, bam.stem))
    assert {tuple(row[:4]) for row in rows("out.tsv.gz")} == theirs


def test_a_cut_bam_is_an_error(cisweave, data, write):
    write("cut.bam", (data / "atac/bams_per_cell/SRR5353378.bam").read_bytes()[:200_000])
    assert "cut.bam: cannot be read as BAM" in cisweave("reads fragments cut.bam --per-cell --out o.gz", BAD_INPUT)
