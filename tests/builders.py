"""Small inputs that many tests need."""

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from cisweave.core.cytosines import CONTEXTS, SITE
from cisweave.core.dna import Motif, decode, encode
from cisweave.core.fragments import Fragments
from cisweave.core.intervals import named, region_table
from cisweave.core.sequences import Sequences
from cisweave.topics.fit import fit_topics
from cisweave.topics.options import SamplerOptions
from cisweave.topics.select import finish_model


def table(path, **choices):
    return pd.read_csv(path, sep="\t", **choices)


def regions(*rows):
    return region_table(*zip(*rows, strict=True)) if rows else region_table()


def touches(regions, others):
    pairs = regions.reset_index().merge(others, on="chrom", suffixes=("", "_other"))
    return regions.index.isin(pairs.query("start < end_other and start_other < end")["index"])


def fragments(*rows):
    """Make fragments of (chrom, start, end, barcode), then if need be the reads."""
    chrom, start, end, barcode, reads = zip(*((*row, 0)[:5] for row in rows), strict=True)
    (chrom, chromosomes), (barcode, barcodes) = (pd.factorize(np.array(names, object)) for names in (chrom, barcode))
    return Fragments(
        *(np.array(each, np.int32) for each in (chrom, start, end, barcode, reads)), [*chromosomes], [*barcodes]
    )


def fragment_rows(pieces):
    return [
        (piece.chromosomes[chrom], start, end, piece.barcodes[barcode], reads)
        for piece in pieces
        for chrom, start, end, barcode, reads in np.array(piece[:5]).T.tolist()
    ]


def genes(*rows):
    """Make genes of (chrom, start, end, strand, name)."""
    return pd.DataFrame(rows, columns=["chrom", "start", "end", "strand", "gene_name"])


def planted_cells(rng, kinds=3, cells=150, size=900, chrom="chr1"):
    """Give counts in which a cell of each `kind` has its own share of the regions more often open, at varied depths."""
    cell_kind, region_kind = np.arange(cells) % kinds, np.arange(size) * kinds // size
    chance = np.where(cell_kind[:, None] == region_kind, 0.3, 0.03) * rng.uniform(0.5, 2, (cells, 1))
    starts = np.arange(size) * 2000
    var = named(region_table(chrom, starts, starts + 500)).assign(kind=region_kind)
    obs = pd.DataFrame({"kind": cell_kind.astype(str)}, [f"cell{number}" for number in range(cells)])
    return AnnData(sparse.csr_matrix(rng.random(chance.shape) < chance, dtype=np.int32), obs, var)


def model_of(counts, topics=3, seed=1, **options):
    fitted = fit_topics(counts, topics, SamplerOptions(**{"iterations": 100, "alpha": 5} | options), seed=seed)
    return finish_model(fitted, [fitted])


def sites(*rows):
    """Make sites of (position, methylated, coverage), then if need be the context and whether it is minus."""
    filled = [(*row, *("CGA", False)[len(row) - 3 :]) for row in rows]
    return np.array([(*row[:3], CONTEXTS.index(row[3]), row[4]) for row in filled], SITE)


def random_sites(rng, count, length, contexts):
    made = np.zeros(count, SITE)
    made["position"] = np.sort(rng.choice(length, count, replace=False))
    made["coverage"] = rng.integers(1, 5, count)
    made["methylated"] = rng.binomial(made["coverage"], 0.5)
    made["context"] = rng.choice([CONTEXTS.index(context) for context in contexts], count)
    made["minus"] = rng.random(count) < 0.5
    return made


def allc_text(chrom, made):
    return "".join(
        f"{chrom}\t{position + 1}\t{'+-'[minus]}\t{CONTEXTS[context]}\t{methylated}\t{coverage}\t1\n"
        for position, methylated, coverage, context, minus in made.tolist()
    )


def dna(rng, length, gc=0.5):
    return decode(rng.choice(4, length, p=[(1 - gc) / 2, gc / 2, gc / 2, (1 - gc) / 2])).decode()


def sequences(*texts):
    return Sequences.pack(encode(text.encode()) for text in texts)


def motif(word, name="factor"):
    """Make a motif that all but spells a word."""
    return Motif(name, name, np.eye(4)[encode(word.encode())] * 0.96 + 0.01, 100)


def random_motif(rng, width):
    return Motif(f"width{width}", "random", rng.dirichlet([0.3] * 4, width), 50)
