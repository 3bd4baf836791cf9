"""Calls a cell type's peaks with MACS3."""

import subprocess
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from signal import SIGKILL
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from cisweave.core.cytosines import GCY, Methylome, select
from cisweave.core.errors import InputError
from cisweave.core.fragments import Fragments
from cisweave.core.gmcy import is_gmcy
from cisweave.core.intervals import region_table
from cisweave.core.names import on_chromosomes
from cisweave.groups.fragments import on_genome
from cisweave.groups.options import GmcyOptions, PeakOptions
from cisweave.io.large_tables import write_columns
from cisweave.io.narrow_peak import read_narrow_peak

_MAPPABLE = 0.9  # of a genome


def call_peaks(fragments: Iterable[Fragments], sizes: Mapping[str, int], options: PeakOptions) -> pd.DataFrame:
    """Give narrowPeak's columns, with a row for each summit of the fragments' ends."""
    return _macs(_cuts(fragments, sizes), sizes, options.extension, options.peak_fdr)


def call_open_chromatin(pseudobulk: Methylome, sizes: Mapping[str, int], options: GmcyOptions) -> pd.DataFrame:
    """Give narrowPeak's columns, with a row for each summit of the GmCY sites. Chromosomes must come whole."""

    def points() -> Iterator[pd.DataFrame]:
        for chrom, sites in on_chromosomes(pseudobulk, sizes, "the file"):
            gcy = select(sites, GCY)
            positions = gcy["position"][is_gmcy(gcy, options.gmcy_fold)]
            yield region_table(chrom, positions, positions + 1)

    return _macs(points(), sizes, options.gmcy_extension, options.gmcy_fdr)


def _macs(points: Iterable[pd.DataFrame], sizes: Mapping[str, int], extension: int, fdr: float) -> pd.DataFrame:
    try:
        import MACS3  # noqa: F401
    except ImportError:
        raise InputError("calling peaks needs MACS3", "Install it with pip install 'cisweave[peaks]'") from None
    with TemporaryDirectory() as folder:
        cuts, called = Path(folder, "cuts.bed"), Path(folder, "all_peaks.narrowPeak")
        write_columns(points, cuts, header=False)
        called.touch()
        if cuts.stat().st_size:
            flags = (
                f"callpeak -t {cuts.name} -f BED -g {round(_MAPPABLE * sum(sizes.values()))} -n all"
                f" --nomodel --shift {-(extension // 2)} --extsize {extension} --keep-dup all"
                f" --call-summits -q {fdr}"
            )
            program = Path(sysconfig.get_path("scripts"), "macs3")
            done = subprocess.run([program, *flags.split()], cwd=folder, capture_output=True, text=True, check=False)
            if done.returncode == -SIGKILL:
                raise MemoryError
            if done.returncode:
                raise OSError(f"MACS3 ended with status {done.returncode}:\n{done.stderr[-2000:]}")
        peaks = read_narrow_peak(called)
    return peaks.assign(end=np.minimum(peaks["end"], peaks["chrom"].map(sizes)))


def _cuts(fragments: Iterable[Fragments], sizes: Mapping[str, int]) -> Iterator[pd.DataFrame]:
    """Give each end's base. A single read has only one."""
    for name, piece in on_genome(fragments, sizes):
        cuts = np.append(piece.start, piece.end[piece.end - piece.start > 1] - 1)
        yield region_table(name, cuts, cuts + 1)
