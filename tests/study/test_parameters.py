import pytest
import yaml

from cisweave.core.errors import InputError
from cisweave.io.parameter_file import read_entries
from cisweave.launch import pipeline_folder
from cisweave.study.parameters import Origin, check_parameters

ATAC = "atac:\n  matrix: ./m.mtx\n  regions: ../r.bed\n"


@pytest.fixture
def check(write):
    def check(text, address="/studies/a/study.yaml", **command_line):
        origin = Origin("/launch", address, read_entries(write("study.yaml", text)))
        return check_parameters(yaml.safe_load(text) | command_line, origin)

    return check


def test_a_path_is_relative_to_where_it_was_written(check):
    study = check(ATAC, genome={"fasta": "g.fa"})
    assert (study.atac.matrix, study.genome.fasta) == ("/studies/a/m.mtx", "/launch/g.fa")
    assert check(ATAC + "study_dir: data\n").atac.matrix == "/studies/a/data/m.mtx"
    assert check(ATAC, "s3://bucket/a/study.yaml").atac.regions == "s3://bucket/r.bed"


def test_a_list_may_come_from_the_command_line(check):
    assert check(ATAC, topics={"counts": "5,10"}).topics.counts == [5, 10]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ATAC + "iterations: 5", "line 4: there is no parameter 'iterations'. The nearest is 'topics.iterations'"),
        (ATAC + "genome:\n  build: NO", "line 5: genome.build is NO, which is not read as text. Put it in quotes"),
        (ATAC + "topics: 5", "line 4: topics is 5, but is a section"),
        (ATAC + "topics:\n  burn_in: 500", r"line 4: in topics, burn_in \(500\) must be below iterations"),
        (ATAC + "  samples: s.csv", "line 2: both atac.samples and atac.matrix are set"),
        ("methylomes:\n  cells: c.csv", "line 2: methylomes.cells needs genome.fasta or genome.chrom_sizes"),
        (ATAC + "genome: {build: hg38}\nheritability: {build: GRCh37}", "line 5: the panel is of 'GRCh37'"),
        ("seed: 1", "the study has no input"),
    ],
)
def test_names_the_line_of_a_bad_parameter(check, text, message):
    with pytest.raises(InputError, match=message):
        check(text)


@pytest.mark.parametrize("name", ["scatac", "snmc", "snmc2t", "region_sets"])
def test_each_study_to_copy_is_valid(check, name):
    study = check((pipeline_folder() / f"conf/studies/{name}.yaml").read_text())
    assert study.genome.fasta == f"/studies/a/reference/{study.genome.build}.fa.gz"
