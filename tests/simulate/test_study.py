import pytest

from cisweave.core.errors import InputError
from cisweave.simulate import study


def test_the_seed_decides_every_byte(tmp_path, monkeypatch):
    def simulated(name, seed):
        study.simulate_study(tmp_path / name, seed)
        return {path.relative_to(tmp_path / name): path.read_bytes() for path in (tmp_path / name).rglob("*.*")}

    monkeypatch.setattr(study, "_METHYLOMES", 2)
    first, again, other = simulated("first", 1), simulated("again", 1), simulated("first", 2)
    assert [name for name in first if first[name] != again[name]] == []
    assert first != other


def test_a_real_study_is_never_overwritten(write):
    parameters = write("study/study.yaml", "seed: 1\n")
    with pytest.raises(InputError, match="not of a simulated study"):
        study.simulate_study(parameters.parent, 1)
    assert parameters.read_text() == "seed: 1\n"
