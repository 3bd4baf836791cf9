import json

import anndata
import numpy as np
import pytest

from cisweave.core.errors import InputError
from cisweave.core.options import GraphOptions
from cisweave.io.h5ad import read_h5ad, write_h5ad
from cisweave.topics.options import SamplerOptions


def test_the_stamp_gathers_each_steps_parameters(tmp_path):
    write_h5ad(anndata.AnnData(np.eye(2)), path := tmp_path / "a.h5ad", SamplerOptions(iterations=7), seed=3)
    write_h5ad(read_h5ad(path), path, GraphOptions(neighbours=9))
    stamp = anndata.read_h5ad(path).uns["cisweave"]
    assert (stamp["format_version"], stamp["seed"]) == (1, 3)
    assert json.loads(stamp["parameters"]).items() >= {"iterations": 7, "neighbours": 9}.items()


def test_a_newer_format_and_another_file_are_refused(tmp_path, write):
    anndata.AnnData(uns={"cisweave": {"format_version": 99}}).write_h5ad(path := tmp_path / "a.h5ad")
    with pytest.raises(InputError, match="Upgrade cisweave"):
        read_h5ad(path)
    with pytest.raises(InputError, match="cannot be read as h5ad"):
        read_h5ad(write("b.h5ad", "text"))
