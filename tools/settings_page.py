"""Prints docs/settings.md from the settings' own declarations."""

from ..venice_sim_plugin.core.config.settings import DEFAULTS, SPECS

HEAD = """# Settings

The setting `ferry_limit_m` is `--ferry-limit-m` on the command line, `FERRY_LIMIT_M` in Processing, and
`Settings(ferry_limit_m=…)` in Python. In the algorithms' dialogs, most lie under *Advanced Parameters*.

| Setting | Label | Default | Range | Meaning |
|---|---|---|---|---|"""


def page() -> str:
    """The page, with a row for each setting."""
    lines = [HEAD]
    for name, spec in SPECS.items():
        default = getattr(DEFAULTS, name)
        if isinstance(default, bool):
            shown = "on" if default else "off"
            allowed = ""
        elif isinstance(default, str):
            shown = default
            allowed = ", ".join(spec.choices)
        else:
            shown = f"{default:g}"
            allowed = f"{spec.low:,} to {spec.high:,}"
        lines.append(f"| `{name}` | {spec.label} | {shown} | {allowed} | {spec.help} |")
    return "\n".join(lines)


if __name__ == "__main__":
    print(page())
