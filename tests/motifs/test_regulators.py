import numpy as np
import pandas as pd

from cisweave.motifs.options import RegulatorOptions
from cisweave.motifs.regulators import find_regulators

SISTER = {"a": "b", "b": "a"}
MOTIFS = {"Nfia": "a", "NFIX(var.2)": "a", "NFIC": "a", "FOS::Jun": "a", "PBX1": "b", "SOX6": ""}  # where enriched


def enrichment():
    rows = [
        (branch, sister, f"id{name}", name, name[:3].upper(), *((2, -9, 1e-7) if side == branch else (0, -0.1, 1)))
        for name, side in MOTIFS.items()
        for branch, sister in SISTER.items()
    ]
    columns = ["cell_type", "sister", "motif_id", "motif_name", "family", "log2_fold", "log10_pvalue", "qvalue"]
    return pd.DataFrame(rows, columns=columns).assign(node="root", evalue=1, regions=500)


def genes(**folds):
    """Give genes their log2 folds in branch a, in RNA and mCH."""
    rows = [
        (branch, modality, name, sign * fold, np.sign(sign * fold * (1 if modality == "RNA" else -1)))
        for name, both in folds.items()
        for modality, fold in zip(("RNA", "mCH"), both, strict=True)
        for branch, sign in {"a": 1, "b": -1}.items()
    ]
    table = pd.DataFrame(rows, columns=["branch", "modality", "gene_name", "log2_fold", "activity"])
    return table.assign(node="root", gene_id=table["gene_name"], mean=1, sister_mean=1, qvalue=0.001)


GENES = genes(Nfia=(0, 0), Nfix=(3, -1), Nfic=(2, 1), Nfib=(4, -2), Jun=(2, 0), Pbx1=(2, -1), Sox6=(0, -1))


def verdicts(table, branch="a"):
    return list(table.query("branch == @branch")[["factor", "verdict"]].itertuples(index=False, name=None))


def test_genes_tell_a_family_apart_and_an_opposite_motif_is_flagged():
    table = find_regulators(enrichment(), GENES, RegulatorOptions(), calls={"PBX1": "MethylPlus"})
    assert verdicts(table) == [
        ("NFIX", "candidate"),
        ("JUN", "candidate"),
        ("PBX1", "opposite"),
        ("FOS", "motif only"),
        ("NFIA", "motif only"),
        ("NFIC", "motif only"),  # its RNA and mCH disagree
        ("SOX6", "gene only"),
    ]
    own = table.query("branch == 'a'").set_index("factor")
    assert own["family_rank"][["NFIX", "NFIA", "NFIC"]].tolist() == [1, 2, 3]
    assert (own["gene_layers"]["NFIX"], own["call"]["PBX1"]) == (2, "MethylPlus")
    assert verdicts(table, "b")[0] == ("PBX1", "motif only")


def test_it_works_without_rna_or_without_any_genes():
    table = find_regulators(enrichment(), GENES.query("modality != 'RNA'"), RegulatorOptions())
    assert verdicts(table)[:2] == [("NFIX", "candidate"), ("PBX1", "opposite")]
    assert verdicts(find_regulators(enrichment(), GENES[:0], RegulatorOptions()), "b")[0] == ("PBX1", "motif only")


def test_a_factor_with_no_motif_of_its_own_can_be_tied_to_one():
    more = pd.DataFrame({"motif": ["nfia"], "gene": ["NFIB"]})
    assert verdicts(find_regulators(enrichment(), GENES, RegulatorOptions(), more_factors=more))[0][0] == "NFIB"


def test_a_node_with_too_few_dmrs_is_left_out():
    sizes = [len(find_regulators(enrichment(), GENES, RegulatorOptions(min_dmrs=least))) for least in (1000, 1001)]
    assert sizes == [14, 0]
