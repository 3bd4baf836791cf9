"""cisweave groups."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cisweave.cli.tool import Out, Tool
from cisweave.core.cytosines import CG, GCY
from cisweave.groups.pool import pool as pool_methylomes
from cisweave.io.allc import read_allc
from cisweave.io.allc_writer import write_allc

app = Tool("groups")


@app.verb
def pool(
    files: Annotated[list[Path], Argument(help="ALLC files of cells, or of other pools.")],
    *,
    nome: Annotated[bool, Option(help="Keep GCY sites as well as CG.")] = False,
    index: Annotated[bool, Option(help="Write a tabix index.")] = True,
    out: Out,
) -> None:
    """Sum the CG sites of ALLC files into one, compressed with BGZF."""
    contexts = CG | GCY if nome else CG
    write_allc(pool_methylomes([read_allc(path, contexts) for path in files]), out, index=index)
