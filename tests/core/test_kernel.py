import os
import shutil
import subprocess
import sys

from cisweave.core.sources import PACKAGE

PROBE = """
from cisweave.core.constant import VALUE
from cisweave.core.kernel import kernel

@kernel
def value():
    return VALUE

print(value(), len(value.stats.cache_hits))
"""


def test_a_kernel_is_cached_until_something_that_it_imports_changes(tmp_path, write):
    shutil.copytree(PACKAGE, tmp_path / "cisweave", ignore=shutil.ignore_patterns("__pycache__"))
    write("cisweave/core/probe.py", PROBE)

    def run(value):
        write("cisweave/core/constant.py", f"VALUE = {value}")
        command, variables = [sys.executable, "-B", "-m", "cisweave.core.probe"], {"PYTHONPATH": str(tmp_path)}
        return subprocess.check_output(command, env=os.environ | variables, text=True).split()

    assert [run(1), run(1), run(2)] == [["1", "0"], ["1", "1"], ["2", "0"]]
