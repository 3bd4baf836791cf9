from cisweave.groups.consensus import consensus_peaks
from tests.builders import regions


def peaks(scores):
    table = regions(*(("chr1", summit - 5, summit + 5) for summit in scores))
    return table.assign(summit=5, log10_pvalue=list(scores.values()))


def test_the_strongest_stays_after_each_type_is_scaled():
    deep = peaks({100: 900, 180: 800, 260: 700, 500: 100, 980: 5000})  # 180 loses, and so cannot remove 260
    shallow = peaks({20: 9, 540: 3, 800: 1})
    merged = consensus_peaks([deep, shallow], {"1": 1000}, 100)
    assert (merged["start"] + 50).tolist() == [100, 260, 540, 800]
    assert set(merged["end"] - merged["start"]) == {100}
