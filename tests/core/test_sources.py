import grimp

from cisweave.core.sources import PACKAGE, sources_of


def test_finds_every_module_that_a_real_parser_finds():
    graph = grimp.build_graph("cisweave", cache_dir=None)
    for tool in PACKAGE.glob("cli/[!_]*.py"):
        found = {".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in sources_of(tool)}
        assert graph.find_upstream_modules(f"cisweave.cli.{tool.stem}") <= {
            name.removesuffix(".__init__") for name in found
        }
