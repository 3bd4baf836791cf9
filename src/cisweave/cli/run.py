"""cisweave run."""

from pathlib import Path
from typing import Annotated

import typer

from cisweave.cli.tool import Tool
from cisweave.io.parameter_file import read_entries
from cisweave.launch import run_pipeline

app = Tool("run", has_verbs=False)


@app.command(no_args_is_help=True, context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def run(study: Annotated[str, typer.Argument(help="The parameter file, or its URL.")], context: typer.Context) -> None:
    """Run the pipeline. Options after the file, such as --outdir DIR and -resume, pass to Nextflow."""
    if "://" not in study:
        read_entries(Path(study))  # Nextflow would name no line of a file that it cannot parse
    raise typer.Exit(run_pipeline(study, context.args))
