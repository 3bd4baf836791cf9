"""Parameters of reading alignments."""

from pydantic import Field

from cisweave.core.options import Options


class BamOptions(Options):
    """Which reads make fragments."""

    barcode_tag: str = Field("CB", pattern="^(name|[A-Za-z][A-Za-z0-9])$")
    """The BAM tag that holds the barcode, or `name` for the part of a read's name before its first colon."""
    mapq_above: int = Field(30, ge=-1, le=254)
    """Both reads of a pair must have a mapping quality above this."""
    size_below: int = Field(1000, ge=2)
    """A fragment must be shorter than this."""
