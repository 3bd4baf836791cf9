"""cisweave lineage."""

import json
import zlib
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import pandas as pd
from typer import Argument, Option

from cisweave.cli._tree import tree
from cisweave.cli.tool import Build, OutFolder, Tool, blaming, say
from cisweave.core.cytosines import CG, Methylome
from cisweave.core.errors import InputError, examples
from cisweave.core.names import chromosome_key, file_stem
from cisweave.io.allc import read_allc
from cisweave.io.bed import read_chrom_sizes, write_bed
from cisweave.io.chromosomes import read_chromosomes, write_chromosomes
from cisweave.io.files import bare_name, write_text
from cisweave.io.large_tables import write_columns
from cisweave.io.nodes import read_nodes
from cisweave.io.region_sets import write_region_sets
from cisweave.io.tables import write_table
from cisweave.lineage.candidates import Candidates, find_candidates, joined
from cisweave.lineage.cpgs import cpgs_of, depth_of, tallies
from cisweave.lineage.design import Group, groups_of, usable
from cisweave.lineage.dmr import HYPO, Comparison, call_dmrs, compare
from cisweave.lineage.options import CallOptions, DmrOptions, GroupOptions, SiteOptions
from cisweave.lineage.sets import branch_sets, cell_type_sets
from cisweave.lineage.tables import called, dmr_table, group_table, site_table

app = Tool("lineage")
app.verb(tree)

_PARTS = 24  # that the chromosomes are dealt into


@app.verb
def dmr(
    files: Annotated[list[Path], Argument(help="ALLC files of pseudobulks or bulk samples: two or more.")],
    *,
    groups: Annotated[str, Option(help="Each file's group, split by commas. Files of one group are replicates.")] = "",
    build: Build = "",
    out: OutFolder,
    options: DmrOptions,
) -> None:
    """Find the sites and regions whose mCG differs among samples, and who is hypo- or hypermethylated in each."""
    names = [bare_name(path) for path in files]
    names = names if len(set(names)) == len(names) else [f"{name}_{at}" for at, name in enumerate(names, 1)]
    labels = [label.strip() for label in groups.split(",")] if groups else names
    if len(labels) != len(files) or not all(labels) or len(set(labels)) < 2:
        raise InputError(f"{len(files)} files are given for {labels}", "Give two groups or more, and one for each file")
    methylomes: dict[str, dict[str, Methylome]] = defaultdict(dict)
    for label, name, path in zip(labels, names, files, strict=True):
        methylomes[label][name] = read_allc(path, CG)
    with blaming(*files):
        found = compare(methylomes, options)
    if len(usable(found.groups)) < 2:
        reasons = "; ".join(f"{group.name!r} has {group.note}" for group in found.groups if group.note)
        raise InputError(reasons, "Give deeper samples" + ", or --no-autosomes-only" * options.autosomes_only)
    _save(found, out)
    if len(found.groups) == 2:
        write_region_sets(branch_sets(found, build=build), out / "region_sets/branches.tsv")
    else:
        _save_cell_types(found, out, build)


@app.verb
def split(
    allc: Annotated[Path, Argument(help="ALLC file of one sample.")],
    *,
    stem: Annotated[str, Option(help="The sample's stem in nodes.json.")],
    chrom_sizes: Annotated[Path | None, Option(help="Chromosome names and lengths, to check it against.")] = None,
    out: OutFolder,
    options: SiteOptions,
) -> None:
    """Write a sample's CpGs by chromosome, as PART/STEM.npz, and its depth as STEM.json."""
    cpgs = cpgs_of(read_allc(allc, CG, read_chrom_sizes(chrom_sizes) if chrom_sizes else None), options)
    for part in {0, *map(_part, cpgs)}:
        own = {chrom: sites for chrom, sites in cpgs.items() if _part(chrom) == part}
        write_chromosomes(own, {"merged": options.merge_strands}, out / str(part + 1) / f"{stem}.npz")
    write_text(json.dumps(depth_of(cpgs)), out / f"{stem}.json")


@app.verb
def test(
    nodes: Annotated[Path, Argument(help="nodes.json, from `lineage tree`.")],
    part: Annotated[Path, Argument(help="Folder of one part's .npz files, from `lineage split`.")],
    *,
    depths: Annotated[Path, Option(help="Folder of every sample's .json file.")],
    out: OutFolder,
    options: GroupOptions,
) -> None:
    """Test one part's CpGs between the daughters of each node, and among all cell types."""
    roots = read_nodes(nodes)
    samples = {path.stem: json.loads(path.read_bytes()) for path in sorted(depths.glob("*.json"))}
    read = {path.stem: read_chromosomes(path) for path in part.glob("*.npz")}
    compared = {node.name: list(node.daughters) for root in roots for node in root.walk() if node.daughters}
    compared[""] = sorted((leaf for root in roots for leaf in root.leaves()), key=lambda leaf: leaf.name)
    designs, found = {node: groups_of(own, samples, options) for node, own in compared.items()}, defaultdict(list)
    for tally in tallies([read[stem][0] if stem in read else {} for stem in samples]):
        for node, groups in designs.items():
            found[node].append(find_candidates(tally, groups, options.fdr))
    for node, groups in designs.items():
        records, tested = joined(found[node])
        about = {"node": node, "groups": groups, "tested": tested, "fdr": options.fdr}
        about["merged"] = any(each["merged"] for _, each in read.values())
        write_chromosomes(records, about, out / (f"nodes/{file_stem(node)}.npz" if node else "cell_types.npz"))


@app.verb
def call(
    parts: Annotated[list[Path], Argument(help="One comparison's file of every part, from `lineage test`.")],
    *,
    build: Build = "",
    out: OutFolder,
    options: CallOptions,
) -> None:
    """Give a comparison's sites genome-wide q-values, and join them into DMRs."""
    read = [read_chromosomes(path) for path in parts]
    about = read[0][1]
    if options.fdr > about["fdr"]:
        raise InputError(f"holds only the sites for an FDR of {about['fdr']}", "Give that as --fdr, or less", parts[0])
    candidates = joined(Candidates(records, each["tested"]) for records, each in read)
    found = call_dmrs(candidates, [Group(*group) for group in about["groups"]], options, merged=about["merged"])
    _save(found, out, node := about["node"])
    if not node:
        return _save_cell_types(found, out, build)
    for folder, of_sites in {"region_sets": False, "site_sets": True}.items():
        sets = branch_sets(found, node=node, build=build, of_sites=of_sites)
        write_region_sets(sets, out / folder / f"{file_stem(f'branches_of_{node}')}.tsv")
    return None


def _part(chrom: str) -> int:
    key = chromosome_key(chrom)
    return (int(key) - 1 if key.isdecimal() else zlib.crc32(key.encode())) % _PARTS


def _save(found: Comparison, out: Path, node: str = "") -> None:
    if len(names := [group.name for group in usable(found.groups)]) > 1 and not found.tested:
        raise InputError(f"{examples(names)} cover no CG site in common", "Give samples of one genome build")
    sites = site_table(found).rename(columns=lambda name: " ".join(name.replace('"', "'").split("\t")))
    write_columns([sites], out / "rms_results.tsv.gz")
    write_table(dmr_table(found), out / "rms_results_collapsed.tsv")
    hypo = called(found, HYPO, list(map(file_stem, names)))
    write_bed(found.dmrs.assign(name=hypo).replace({"name": {"": "."}}), out / "dmrs.bed")
    write_table(group_table(found), out / "groups.tsv")
    summary = {"tested_sites": found.tested, "differential_sites": len(found.sites), "dmrs": len(found.dmrs)}
    write_table(pd.DataFrame([{"node": node} | summary]), out / "summary.tsv")
    for group in found.groups:
        if group.note:
            say(f"{group.name!r} is not tested, for {group.note}")
    say(f"{found.tested} sites tested, {len(found.sites)} differential, in {len(found.dmrs)} DMRs")


def _save_cell_types(found: Comparison, out: Path, build: str) -> None:
    for group in found.groups:
        manifest = out / "region_sets" / file_stem(group.name) / f"{file_stem(f'cell_type_{group.name}')}.tsv"
        write_region_sets(cell_type_sets(found, group.name, build=build), manifest)
