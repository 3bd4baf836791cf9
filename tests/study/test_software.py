import shutil

import pytest

from cisweave.core.sources import PACKAGE
from cisweave.study.software import tool_digests


@pytest.mark.parametrize(
    ("source", "tools"), [("lineage/rms.py", {"lineage"}), ("core/vector.py", {"groups", "topics", "motifs", "selex"})]
)
def test_a_source_file_changes_the_digest_of_the_tools_that_use_it(tmp_path, source, tools):
    copy = shutil.copytree(PACKAGE, tmp_path / "cisweave", ignore=shutil.ignore_patterns("__pycache__"))
    with (copy / source).open("a") as out:
        out.write("# edited\n")
    assert {tool for tool, _ in tool_digests().items() ^ tool_digests(copy).items()} == tools
