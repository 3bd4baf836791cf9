import pytest

from cisweave.core.errors import InputError
from cisweave.io.plink import SNP_MAJOR, read_plink

BIM = "1\trs1\t0\t5\tA\tC\n1\trs2\t0\t9\tA\tC\n"


@pytest.mark.parametrize(
    ("bed", "bim", "message"),
    [
        (SNP_MAJOR + b"\0", BIM, "2 SNPs of 4 people need 2"),
        (b"chr1\t0\t5\n", BIM, "Give a SNP-major .bed"),
        (SNP_MAJOR + b"\0\0", BIM.replace("9", "4"), "panel.bim, line 2: BP falls to 4"),
    ],
)
def test_refuses_files_that_do_not_make_a_panel(write, tmp_path, bed, bim, message):
    for suffix, content in {"bed": bed, "bim": bim, "fam": "a a 0 0 0 -9\n" * 4}.items():
        write(f"panel.{suffix}", content)
    with pytest.raises(InputError, match=message):
        read_plink(f"{tmp_path}/panel")
