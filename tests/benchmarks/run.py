"""`make bench`: time each feature beside its peer. Arguments choose groups."""

import sys
import tempfile
from pathlib import Path

import growth
import rivals


def written(cost):
    if cost is None:
        return "-"
    unit, scale = next(
        (u, s) for u, s in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)) if cost.seconds >= s
    )
    return f"{cost.seconds / scale:,.{0 if cost.seconds / scale > 99 else 1}f} {unit}, {cost.megabytes:,.0f} MB"


def ratio(speed, goal):
    """As a speed-up, or as a share of the peer's time where the goal is to keep up."""
    return (
        f"{speed:,.1f}x faster"
        if goal > 1 and speed >= 1
        else f"{1 / speed:.2f}x its time"
    )


def rows(module, chosen):
    for group in module.GROUPS:
        if not chosen or {group.__name__, module.__name__} & set(chosen):
            with tempfile.TemporaryDirectory() as folder:
                yield from group(Path(folder))


def show(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def main(chosen):
    groups = {
        each.__name__
        for module in (rivals, growth)
        for each in (module, *module.GROUPS)
    }
    if not groups.issuperset(chosen):
        sys.exit(f"Choose from: {', '.join(sorted(groups))}")
    show("Work", "Ours", "Peer", "Ratio", "Goal", "Met")
    show(*["---"] * 6)
    for label, ours, peer, goal in rows(rivals, chosen):
        speed = peer.seconds / ours.seconds
        target = f"{goal:,}x" if goal > 1 else f"at most {1 / goal:g}x"
        show(
            label,
            written(ours),
            written(peer),
            ratio(speed, goal),
            target,
            "yes" if speed >= goal else "**no**",
        )
    print()
    show("Work and usual size", "Usual", "Ten times", "Growth")
    show(*["---"] * 4)
    for label, usual, larger in rows(growth, chosen):
        show(
            label,
            written(usual),
            written(larger),
            f"{larger.seconds / usual.seconds:.1f}x" if larger else "-",
        )


if __name__ == "__main__":
    main(sys.argv[1:])
