"""Heritability from a panel alone, for regions of another species."""

import pandas as pd

from cisweave.simulate.plan import SIZES
from tests.builders import table
from tests.pipeline.runs import run_study

SHIFT = 1000


def test_mouse_regions_are_lifted_and_a_gwas_without_ids_is_matched_by_position(cisweave, tmp_path, write):
    cisweave("simulate --out study")
    enhancers = table(tmp_path / "study/truth/enhancers.tsv")
    rows = []
    for number, (name, own) in enumerate(enhancers.groupby("programme")):
        moved = own[["chrom", "start", "end"]] + ["", SHIFT, SHIFT]
        write(f"{number}.bed", moved.to_csv(sep="\t", index=False, header=False) + "chr1\t0\t10\n")
        rows.append(f"{name},{number}.bed\n")
    write("sets.csv", "name,regions\n" + "".join(rows))
    chain = "chain 1 {0} {2} + {3} {2} {0} {1} + 0 {1} 1\n{1}\n"
    write("a.chain", "".join(chain.format(name, size, size + SHIFT, SHIFT) for name, size in SIZES.items()))
    gwas = pd.read_csv(tmp_path / "study/gwas/simulated_trait.txt.gz", sep="\t")
    write("gwas.csv", gwas.drop(columns="SNP").rename(columns={"P": "Pr(>|t|)"}).to_csv(index=False))
    write("traits.csv", "trait,sumstats,n,columns\nit's a trait,gwas.csv,50000,p=Pr(>|t|)\n")
    ldsc = {"traits": "traits.csv", "build": "human1", "panel": "study/gwas/panel.", "chromosomes": [1, 2]}
    study = {"genome": {"build": "mm10"}, "region_sets": "sets.csv", "heritability": ldsc}
    assert "Give heritability.chain" in run_study(study, tmp_path, succeeds=False).printed

    ldsc |= {"chain": "a.chain"}
    run = run_study(study, tmp_path)
    results = run.table("heritability/results.tsv").query("model == 'alone'")
    assert (results["annotation"].iloc[0], results["qvalue"].iloc[0] < 0.05) == ("Inh-MGE", True)
    assert set(run.table("heritability/region_sets/lifting.tsv")["lost"]) == {1}
    (baseline,) = run.results.glob("heritability/ldsc/*.baseline.results")
    assert list(table(baseline)["Category"]) == ["baseL2_0", "union_of_all_setsL2_0"]
    (log,) = run.results.glob("heritability/sumstats/*.log")
    assert "p: the column Pr(>|t|)" in log.read_text()
    assert f"{run.table('heritability/traits.tsv')['regression_snps'][0]} kept, matched by position" in log.read_text()

    ldsc |= {"chromosomes": [1, 2, 3]}
    assert "for chromosome 3: there is no file" in run_study(study, tmp_path, succeeds=False).printed
