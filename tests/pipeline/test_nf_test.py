import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cisweave.launch import pipeline_folder


@pytest.mark.skipif(not shutil.which("nf-test"), reason="nf-test is not on PATH, so its suite was not run")
def test_the_nf_test_suite_passes():
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    subprocess.run(["nf-test", "test", "--ci"], cwd=pipeline_folder(), env={**os.environ, "PATH": path}, check=True)
