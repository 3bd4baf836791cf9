"""Consensus clusters of the snmC2T-seq paper's neurons, against ALLCools on the same components."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.metrics import adjusted_rand_score

from benchmarks.labelled import cortex_neurons
from benchmarks.timing import Result, time_peer, timed
from cisweave.cells.consensus import consensus
from cisweave.cells.options import ConsensusOptions
from cisweave.core.graph import Graph


def measure(folder: Path) -> Iterator[Result]:
    """Time both with their defaults, the neighbour graph included. Outliers count as one cluster."""
    (points, types), options = cortex_neurons(), ConsensusOptions()
    ours, found = timed(lambda: consensus(points, Graph(points, options.neighbours, 1), 0.5, options, 1).clusters)
    np.save(folder / "pcs.npy", points)
    shutil.copy(Path(__file__).with_name("consensus_peer.py"), folder / "peer.py")
    theirs = time_peer("python peer.py", folder) - time_peer("python -c __import__('peer')", folder)
    own, other = (
        f"{adjusted_rand_score(types, labels):.2f} with {len(set(labels.astype(str)) - {'-1', 'Outlier'})} clusters"
        for labels in (found, np.load(folder / "labels.npy"))
    )
    yield Result(f"consensus of {len(points):,} neurons", "ALLCools", theirs, ours, 10, f"ARI {own}; ALLCools {other}")
