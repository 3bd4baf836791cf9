import pytest

from cisweave.core.errors import InputError
from cisweave.study.manifest import choose_files, list_inputs, list_references
from cisweave.study.model import Heritability, Study

SIZED = {"genome": {"chrom_sizes": "sizes"}}


def test_files_are_found_from_their_sheet_and_only_a_few_are_looked_at(write):
    sheet = write("copy.csv", "cell,allc\n" + "".join(f"c{number},raw/{number}.gz\n" for number in range(1001)))
    rows = list_inputs(Study(**SIZED), {"methylomes.cells": ("s3://bucket/cells.csv", sheet)})
    chosen = choose_files(Study(), rows, list_references(Heritability()))
    assert [each["address"] for each in chosen] == [f"s3://bucket/raw/{number}.gz" for number in (0, 500, 1000)]


def test_every_sheets_problem_is_reported_under_its_own_address(write):
    sheets = {
        "methylomes.cells": ("/study/cells.csv", write("1.csv", "cell,allc\na,x.gz\nb,./x.gz\n")),
        "heritability.traits": ("/study/traits.csv", write("2.csv", "trait,sumstats,n\na,b,150.064\n")),
    }
    with pytest.raises(InputError) as refusal:
        list_inputs(Study(**SIZED), sheets)
    assert "/study/cells.csv, line 3: the file '/study/x.gz' is on line 2 too" in str(refusal.value)
    assert "/study/traits.csv, line 2: the sample size '150.064'" in str(refusal.value)


def test_a_prefix_takes_its_chromosome_in_place_of_an_at_sign():
    references = list_references(Heritability(traits="t.csv", weights="/me@lab/chr@.w", chromosomes=[2]))
    assert references["weights"][0]["files"] == ["/me@lab/chr2.w.l2.ldscore.gz"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("s,,,\n", "line 2: the row needs one file"),
        ("s,a.tsv,a.bam,\n", "line 2: the row needs one file"),
        ("s,,a.bam,\ns,,b.bam,\n", "line 3: the sample 's' stands twice. .* name the cells in the column barcode"),
        ("s,,a.bam,\ns,,b.bam,B\n", "line 3: the barcode 'B' is not of a sample of single cells"),
        ("s,,a.bam,A\ns,,b.bam,A\n", "line 3: the cell 's:A' is on line 2 too"),
    ],
)
def test_a_sample_has_one_file_or_a_bam_for_each_cell(write, rows, message):
    sheet = write("samples.csv", "sample,fragments,bam,barcode\n" + rows)
    with pytest.raises(InputError, match=message):
        list_inputs(Study(), {"atac.samples": ("/study/samples.csv", sheet)})


def methylomes(write, text, **sections):
    sheets = {"methylomes.cells": ("/study/cells.csv", write("copy.csv", text))}
    return list_inputs(Study(**SIZED | sections), sheets)


def test_each_technology_of_a_mixed_study_is_looked_at(write):
    rows = "".join(f"a{number},{number}.allc,,,\n" for number in range(20))
    text = f"cell,allc,bismark,gpc,nome\nz,z.allc,,,\nb,,b.cov,b.GpC.cov,\nc,c.allc,,,No\n{rows}"
    chosen = choose_files(Study(), methylomes(write, text, methylomes={"nome": True}), list_references(Heritability()))
    found = {each["name"]: (each["kind"], each["nome"], each["gpc"]) for each in chosen}
    assert (found["b"], found["c"]) == (("bismark", True, "/study/b.GpC.cov"), ("allc", False, ""))
    assert len(found) == 5


def test_counts_need_no_files(write):
    assert methylomes(write, "cell,donor\na,1\n", genome={}, methylomes={"counts": "a.mcds"})["methylomes.cells"] == []


@pytest.mark.parametrize(
    ("text", "sections", "message"),
    [
        ("cell,donor\na,1", {}, "line 2: the row needs one file"),
        ("cell,allc,bismark\na,x,y", {}, "line 2: the row needs one file"),
        ("cell,allc\na,x\nb,", {"methylomes": {"counts": "a.mcds"}}, "line 3: .* for every cell or for none"),
        ("cell,bismark\na,x", {"methylomes": {"nome": True}}, "line 2: 'x' has no upstream base"),
        ("cell,bismark,gpc\na,x,y", {}, "line 2: the GpC file 'y' is not of a NOMe cell"),
        ("cell,allc,nome\na,x,maybe", {}, "line 2: nome is 'maybe'"),
        ("cell,allc,nome\na,x,TRUE", {}, "line 2: the cell had NOMe treatment, but the study has none"),
        ("cell,allc,mapping_rate\na,x,65%\nb,y,65", {}, "line 3: '65' is no value of mapping_rate"),
        ("cell,allc,donor\na,x,1", {"cells": {"batch": "donor, plate"}}, "line 1: cells.batch is 'plate'"),
    ],
)
def test_a_methylome_sheets_fault_is_named(write, text, sections, message):
    with pytest.raises(InputError, match=f"/study/cells.csv, {message}"):
        methylomes(write, text, **sections)
