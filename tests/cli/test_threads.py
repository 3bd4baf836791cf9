"""A command keeps to the CPUs that it is given, however many the machine has."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from cisweave.io.plink import SNP_MAJOR

# Prints how many threads, Python's or a library's, had a twentieth of a second of CPU.
WATCHED = """
import atexit, glob, sys, threading, time
from cisweave.cli import main

busy = set()

def watch():
    while not time.sleep(0.01):
        for path in glob.glob("/proc/self/task/*/stat"):
            try:
                if sum(map(int, open(path).read().rpartition(")")[2].split()[11:13])) >= 5:
                    busy.add(int(path.split("/")[4]))
            except OSError:
                pass  # the thread has ended

watcher = threading.Thread(target=watch, daemon=True)
watcher.start()
atexit.register(lambda: print(len(busy - {watcher.native_id})))
main(sys.argv[1:])
"""


@pytest.mark.skipif(not Path("/proc").exists(), reason="needs Linux")
def test_only_the_given_threads_work_and_their_number_changes_nothing(tmp_path, write, rng):
    snps, people = 8000, 1000
    write("panel.bed", SNP_MAJOR + rng.bytes(snps * people // 4))
    write("panel.bim", "".join(f"1\trs{snp}\t{snp / 4000}\t{snp + 1}\tA\tC\n" for snp in range(snps)))
    write("panel.fam", "".join(f"{person} {person} 0 0 0 -9\n" for person in range(people)))

    def workers(threads):
        command = [
            sys.executable,
            "-c",
            WATCHED,
            "heritability",
            "ldscore",
            "panel",
            "--threads",
            threads,
            "--out",
            threads,
        ]
        busy = subprocess.check_output(command, cwd=tmp_path, env=os.environ | {"OPENBLAS_NUM_THREADS": "8"})
        return int(busy) - 1  # the main thread waits for them

    assert [workers("1"), workers("2")] == [1, 2]
    assert (tmp_path / "1.l2.ldscore.gz").read_bytes() == (tmp_path / "2.l2.ldscore.gz").read_bytes()
