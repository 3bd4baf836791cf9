"""Names of genome builds, and what tells the two human ones apart."""

import re
from collections.abc import Mapping

from cisweave.core.errors import InputError
from cisweave.core.names import chromosome_key

_SYNONYMS = {
    "grch37": "hg19", "b37": "hg19", "hs37d5": "hg19", "grch38": "hg38", "b38": "hg38", "ncbi36": "hg18",
    "chm13": "hs1", "t2t-chm13": "hs1", "grcm38": "mm10", "grcm39": "mm39",
}  # fmt: skip
_AUTOSOMES = {
    "hg19": """249250621 243199373 198022430 191154276 180915260 171115067 159138663 146364022 141213431 135534747
        135006516 133851895 115169878 107349540 102531392 90354753 81195210 78077248 59128983 63025520 48129895
        51304566""",
    "hg38": """248956422 242193529 198295559 190214555 181538259 170805979 159345973 145138636 138394717 133797422
        135086622 133275309 114364328 107043718 101991189 90338345 83257441 80373285 58617616 64444167 46709983
        50818468""",
}


def canonical(build: str) -> str:
    """Give UCSC's name for a build, such as hg19 for GRCh37.p13."""
    name = re.sub(r"\.p\d+$", "", build.strip().lower())
    return _SYNONYMS.get(name, name)


def species(build: str) -> str:
    """Give what the builds of one species have in common: UCSC's name, less its number."""
    return canonical(build).replace("hs1", "hg").rstrip("0123456789")


def known_sizes(build: str) -> dict[str, int]:
    """Give the lengths of a build's autosomes, if it is hg19 or hg38."""
    return {str(number): int(size) for number, size in enumerate(_AUTOSOMES.get(canonical(build), "").split(), 1)}


def require_build(sizes: Mapping[str, int], build: str, what: str) -> None:
    """Refuse chromosomes that have the lengths of a known build, other than the one declared."""
    ours = {(chromosome_key(name), size) for name, size in sizes.items()}
    for other in _AUTOSOMES.keys() - {canonical(build)}:
        if build and not ours.isdisjoint(known_sizes(other).items()):
            problem = f"{what} has the chromosome lengths of {other}, but should be of {build!r}"
            raise InputError(problem, "Check the declared builds, and the direction of any chain")
