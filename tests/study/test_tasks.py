import shutil

import pytest

from cisweave.study.model import Study
from cisweave.study.tasks import PACKAGE, source_digests, task_options


def changed(before, after):
    return {name for name in before if before[name] != after[name]}


def test_an_option_reaches_only_the_commands_that_take_it():
    assert changed(task_options(Study()), task_options(Study(topics={"resolution": 2}))) == {"topics select"}
    assert changed(task_options(Study()), task_options(Study(topics={"counts": [7]}))) == set()


@pytest.mark.parametrize(
    ("source", "tools"), [("lineage/rms.py", {"lineage"}), ("core/vector.py", {"topics", "motifs", "selex"})]
)
def test_a_source_file_changes_the_digest_of_the_tools_that_use_it(tmp_path, source, tools):
    copy = shutil.copytree(PACKAGE, tmp_path / "cisweave", ignore=shutil.ignore_patterns("__pycache__"))
    with (copy / source).open("a") as out:
        out.write("# edited\n")
    assert changed(source_digests(), source_digests(copy)) == tools
