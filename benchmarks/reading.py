"""How well untidy input is read and mended."""

from pathlib import Path

from .. import api
from ..venice_sim_plugin.core.base.text import tokens
from ..venice_sim_plugin.core.register.trades import Vocabulary
from .measuring import extract, real_file

LEAST_AGREEMENT = 0.9
_REPAIRS = {
    "as given": api.Settings(repair="off"),
    "by default": api.Settings(),
    "with crossings": api.Settings(node_crossings=True),
    "with links of 10 m": api.Settings(node_crossings=True, link_pieces_m=10),
    "with links of 20 m": api.Settings(node_crossings=True, link_pieces_m=20),
}


def trade_agreement(register_file: Path) -> dict[str, float]:
    """How often the trade read from a row's free text is its standard trade.

    It is measured on every second parish by name, from the second on, whose free text must never be used
    to find spellings.
    """
    rows = api.read_table(register_file)
    held_out = sorted(set(rows.parish_std))[1::2]
    rows = rows[rows.parish_std.isin(held_out)]
    vocabulary = Vocabulary(api.Assumptions().trades)

    def main_trade(cell: str) -> object:
        return vocabulary.main(tokens(cell))

    standard = api.read_register(rows).trade
    from_text = api.read_register(rows[["ten_name", "function", "geometry"]]).trade
    agrees = standard.map(main_trade) == from_text.map(main_trade)
    groups = {
        "a standard trade": standard != "",
        "a trade read": from_text != "",
        "either": (standard != "") | (from_text != ""),
    }
    print(", ".join(f"{in_group.sum():,} rows with {name}" for name, in_group in groups.items()))
    return {f"of those with {name}": float(agrees[in_group].mean()) for name, in_group in groups.items()}


def main() -> bool:
    """Print the figures, and return whether one is over its limit."""
    shares = trade_agreement(extract())
    print("The main trade agrees in " + ", ".join(f"{share:.1%} {name}" for name, share in shares.items()))
    streets = api.read_table(real_file("messy/1808_street_network_uncleaned.geojson"))
    for name, settings in _REPAIRS.items():
        network = api.prepare_network(streets, settings=settings)
        print(
            f"Streets {name}: {len(network.components):,} components, the largest "
            f"{network.components.share[0]:.1%}; {network.repairs.change.value_counts().to_dict()}"
        )
    return min(shares.values()) < LEAST_AGREEMENT
