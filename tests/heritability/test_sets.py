import pytest

from cisweave.core.errors import BAD_INPUT, InputError
from cisweave.core.region_set import RegionSet
from cisweave.heritability.options import SetOptions
from cisweave.heritability.sets import carry_over, stratify
from cisweave.io.chain import read_chain, require_direction
from cisweave.io.region_sets import read_region_sets, write_region_sets
from tests.builders import regions


def at(*starts):
    return regions(*(("chr1", start, start + 100) for start in starts))


def starts_of(sets):
    return {each.name: list(each.regions["start"]) for each in sets}


DMRS = [
    RegionSet(f"a_{side}", "cell_type_dmr", at(1000, 2000, 3000, 4000), "mm10", "a", direction=side)
    for side in ("hypo", "hyper")
]


def test_dmrs_are_split_by_adult_peaks_and_by_those_that_two_fetal_samples_share():
    fetal = [at(1000, 2000, 3000, 3010), at(1000, 2050), at(4000)]
    assert starts_of(stratify(DMRS, [at(1099)], fetal)) == {
        "a_hypo": [1000, 2000, 3000, 4000],
        "a_hypo_open": [1000],
        "a_hypo_closed": [2000, 3000, 4000],
        "a_hypo_vestigial": [2000],
    }


def test_without_adult_peaks_the_cell_types_own_split_the_dmrs():
    assert list(starts_of(stratify(DMRS, [], []))) == ["a_hypo"]
    assert starts_of(stratify([*DMRS, RegionSet("peaks", "cell_type_peak", at(3000))], [], []))["a_hypo_open"] == [3000]
    with pytest.raises(InputError, match="vestigial enhancers cannot be told from 2 fetal and 0 adult"):
        stratify(DMRS, [], [at(1), at(1)])


@pytest.mark.parametrize(("build", "lifted"), [("GRCm39", [1490]), ("hg19", [1490, 2490])])
def test_lifting_is_strict_within_a_species_and_adds_the_union_between_two(write, build, lifted):
    chain = read_chain(write("a.chain", "chain 1 chr1 9000 + 0 2070 chr1 9000 + 500 2570 1\n2070\n"))
    sets, losses = carry_over(DMRS[:1], build, chain, SetOptions(padding=10))
    assert starts_of(sets) == {"a_hypo": lifted} | ({"union_of_all_sets": lifted} if build == "hg19" else {})
    assert losses.to_numpy().tolist() == [["a_hypo", 4, len(lifted), 4 - len(lifted)]]


def test_another_build_is_refused_without_a_chain_but_another_name_for_it_is_not():
    assert starts_of(carry_over(DMRS[:1], "GRCm38.p6", None, SetOptions())[0]) == starts_of(DMRS[:1])
    with pytest.raises(InputError, match="'a_hypo' is of 'mm10', but the panel is of 'hg19'"):
        carry_over(DMRS[:1], "hg19", None, SetOptions())


def test_a_chain_that_runs_the_other_way_is_refused(data):
    chain = data / "motif/liftover/hg38ToHg19.over.chain.gz"
    require_direction(chain, "GRCh38", "hg19")
    with pytest.raises(InputError, match="lifts from has the chromosome lengths of hg38, but should be of 'hg19'"):
        require_direction(chain, "hg19", "hg38")


def test_an_empty_set_lifts_and_the_users_may_have_the_name_of_another(write):
    chain = read_chain(write("a.chain", "chain 1 chr1 9000 + 0 2100 chr1 9000 + 0 2100 1\n2100\n"))
    sets = [DMRS[0], RegionSet("a_hypo", "user", at(), "mm10")]
    assert starts_of(carry_over(sets, "mm39", chain, SetOptions())[0]) == {"a_hypo": [1000, 2000], "user_a_hypo": []}


def test_the_command_writes_the_vestigial_enhancers(cisweave, write, tmp_path):
    write_region_sets(DMRS, tmp_path / "dmrs/dmrs.tsv")
    for name, start in {"adult": 1000, "one": 2000, "two": 2050}.items():
        write(f"{name}.bed", f"1\t{start}\t{start + 100}\n")
    cisweave(
        "heritability sets dmrs/dmrs.tsv --adult-peaks adult.bed --fetal-peaks one.bed --fetal-peaks two.bed --out out"
    )
    assert starts_of(read_region_sets(tmp_path / "out/sets.tsv"))["a_hypo_vestigial"] == [2000]


def test_regions_past_the_end_of_their_declared_build_are_refused(cisweave, write):
    write("a.bed", "chr1\t0\t9\nchr1\t249000000\t249000100\n")
    cisweave("heritability sets a.bed --build hg19 --out out")
    assert "a.bed, line 2: is not of hg38" in cisweave(
        "heritability sets a.bed --build hg38 --out out", status=BAD_INPUT
    )
