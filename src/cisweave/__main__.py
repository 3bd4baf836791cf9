"""`python -m cisweave` is the `cisweave` command."""

from cisweave.cli import main

main()
