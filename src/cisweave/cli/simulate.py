"""cisweave simulate."""

from cisweave.cli.tool import OutFolder, Seed, Tool
from cisweave.simulate.study import simulate_study

app = Tool("simulate", has_verbs=False)


@app.verb
def simulate(*, seed: Seed = 1, out: OutFolder) -> None:
    """Write a small study: study.yaml, the files that it names, and truth/."""
    simulate_study(out, seed)
