"""Figures of how well the methods do: ROC curves, and the decision tree for notes."""

from markupsafe import Markup

from pvmart.report.figures import GREY, INK, LIGHT, as_svg, new_axes, shortened
from pvmart.report.rendering import count, percent
from pvmart.rows import Row, grouped

# Okabe and Ito's colours, which colour-blind readers can tell apart.
MEASURE_COLOURS = {
    "ror": "#0072b2",
    "prr": "#56b4e9",
    "ic": "#009e73",
    "ic_adjusted": "#f0e442",
    "ic_net": "#d55e00",
    "ebgm": "#e69f00",
    "ic_delta": "#cc79a7",
    # From Tol's muted scheme, since those have run out.
    "risk_ratio": "#332288",
    "rate_ratio": "#999933",
}


def roc(points: list[Row]) -> Markup:
    """A measure's lower limit is a solid line, and its estimate a dashed one."""
    axes = new_axes(3.4, 3.3)
    axes.plot([0, 1], [0, 1], color=LIGHT, lw=0.8, ls=":")
    for method, curve in grouped(points, "method").items():
        axes.plot(
            [point["false_positive_rate"] for point in curve],
            [point["true_positive_rate"] for point in curve],
            "-" if method.endswith("_lower") else "--",
            color=MEASURE_COLOURS.get(method.removesuffix("_lower"), INK),
            lw=1.2,
        )
    axes.set(xlabel="False positive rate", ylabel="True positive rate")
    axes.set(xlim=(-0.02, 1), ylim=(0, 1.02))
    return as_svg(axes)


def tree(nodes: list[Row]) -> Markup:
    """The root is on the left, and each leaf has a row of its own."""
    children = grouped(nodes, "parent_node")
    rows: dict[int, float] = {}
    leaves: list[int] = []

    def place(node: Row) -> float:
        branches = sorted(children[node["node"]], key=lambda child: child["branch"] != "present")
        if not branches:
            leaves.append(node["node"])
        ys = [place(child) for child in branches] or [len(leaves) - 1]
        rows[node["node"]] = sum(ys) / len(ys)
        return rows[node["node"]]

    place(nodes[0])
    columns = max(node["depth"] for node in nodes) + 1
    axes = new_axes(2.1 * columns, 0.2 + 0.55 * len(leaves), left=0, right=0, bottom=0.1)
    axes.set_axis_off()
    axes.set(xlim=(-0.5, columns - 0.5), ylim=(len(leaves) - 0.5, -0.5))
    for node in nodes:
        x, y = node["depth"], rows[node["node"]]
        if node["parent_node"] is not None:
            axes.plot([x - 1, x - 1, x], [rows[node["parent_node"]], y, y], color=GREY, lw=0.9)
            answer = "yes" if node["branch"] == "present" else "no"
            axes.text(x - 0.55, y - 0.06, answer, color=GREY, ha="right")
        if node["is_leaf"]:
            first_line = f"{percent(node['probability'])} positive"
            fill = "#fed7aa" if node["probability"] >= 0.5 else "#dbeafe"
        else:
            first_line, fill = shortened(node["feature"], 32) + "?", "white"
        box = {"boxstyle": "round,pad=0.35", "facecolor": fill, "edgecolor": GREY, "lw": 0.8}
        text = f"{first_line}\n{count(node['n_notes'])} notes"
        axes.text(x, y, text, ha="center", va="center", bbox=box, size=8.5)
    return as_svg(axes)
