"""What all figures share."""

from typing import Any

#: Users' labels stay text, in the file too, and the same figure gives the same bytes.
STYLE: dict[Any, Any] = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 9,
    "figure.constrained_layout.use": True,
    "font.size": 8,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "cisweave",
    "text.parse_math": False,
}

BLUE, GREY, RED = "#2166ac", "#8c8c8c", "#b2182b"
CALLS = {"MethylPlus": "#d95f02", "MethylMinus": "#1b9e77"}  # the paper's orange and green


def shortened(label: str, most: int = 30) -> str:
    """Cut a label that would crowd out the figure."""
    return label if len(label) <= most else f"{label[: most - 1]}…"
