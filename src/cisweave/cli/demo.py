"""cisweave demo."""

from pathlib import Path
from typing import Annotated

import typer

from cisweave.cli.tool import Seed, Tool, say
from cisweave.launch import run_pipeline
from cisweave.simulate.study import simulate_study

app = Tool("demo", has_verbs=False)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def demo(
    context: typer.Context,
    outdir: Annotated[Path, typer.Option(help="Folder for study/, results/ and Nextflow's work/.")] = Path("demo"),
    seed: Seed = 1,
) -> None:
    """Simulate a small study with a known truth, and run every stage on it. Other options pass to Nextflow."""
    study = outdir.resolve() / "study"
    say(f"Simulating a study in {study}")
    simulate_study(study, seed)
    if status := run_pipeline(study / "study.yaml", ["--outdir", "results", *context.args], folder=outdir):
        raise typer.Exit(status)
    say(f"The results are in {outdir / 'results'}, and the simulated truth is in {outdir / 'study/truth'}")
