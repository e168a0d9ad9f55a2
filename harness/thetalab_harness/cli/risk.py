from itertools import product
from pathlib import Path
from typing import Any

import click

from .shared import (
    SEED,
    json_option,
    plot_option,
    print_json,
    refusals_as_usage,
    save_plot,
)

LABELS = (
    "mean squared error of ML",
    "mean squared error of MAP",
    "mean squared error of LMS",
    "chance that MAP is closer",
    "chance that ML is closer",
)


@click.command()
@click.option(
    "--trials",
    "--N",
    "-N",
    type=click.IntRange(1, 10**4),
    multiple=True,
    default=[20],
    help="N, the number of tosses. Repeatable.",
)
@click.option(
    "--s",
    "variances",
    multiple=True,
    default=[0.1],
    help="The assumed prior's variance. Repeatable.",
)
@click.option("--mu", default=0.0, help="The assumed prior's centre.")
@click.option("--true-s", type=float, help="The true prior's variance.  [default: s]")
@click.option("--true-mu", type=float, help="The true prior's centre.  [default: mu]")
@click.option(
    "--repeats",
    type=click.IntRange(2, 10**6),
    default=10_000,
    help="Experiments to simulate.",
)
@click.option("--seed", type=SEED, default=0, help="For the simulated experiments.")
@plot_option
@json_option
def risk(
    trials: tuple[int, ...],
    variances: tuple[float, ...],
    mu: float,
    true_s: float | None,
    true_mu: float | None,
    repeats: int,
    seed: int,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Exercise 3c: is MAP closer to the truth than ML? Exactly, and by simulation.

    Every N is paired with every s. A plot goes through the first of each.
    """
    from thetalab import bayes_risk

    from ..explore.repetition import RiskSetting, answer, repeat

    def setting(N: int, s: float) -> RiskSetting:
        return RiskSetting(
            N,
            s,
            mu,
            s if true_s is None else true_s,
            mu if true_mu is None else true_mu,
        )

    settings = [setting(N, s) for N, s in product(trials, variances)]
    with refusals_as_usage():
        risks = [bayes_risk(*arguments) for arguments in settings]
    rows: list[dict[str, Any]] = []
    for arguments, exact in zip(settings, risks, strict=True):
        simulated, error = repeat(arguments, repeats, seed)
        results = {"exact": exact, "simulated": simulated, "standard_error": error}
        rows.append(arguments._asdict() | {k: v._asdict() for k, v in results.items()})

    if as_json:
        print_json(
            {
                "seed": seed,
                "repeats": repeats,
                "settings": rows,
                "answer": answer(risks),
            }
        )
    else:
        for row in rows:
            _print_setting(row, f"{repeats:,} experiments, seed {seed}")
        click.echo(answer(risks))
    if plot:
        from ..explore.figures import risk_figure

        save_plot(plot, risk_figure(setting, trials[0], variances[0]))


def _print_setting(row: dict[str, Any], simulation: str) -> None:
    title = (
        "N = {N}; assumed s = {s:g}, mu = {mu:g}; true s = {true_s:g}, mu = {true_mu:g}"
    )
    click.secho(title.format(**row), bold=True)
    click.echo(f"{'':<29}{'exact':<14}{simulation}, with standard errors")
    for label, (name, exact) in zip(LABELS, row["exact"].items(), strict=True):
        simulated, error = row["simulated"][name], row["standard_error"][name]
        click.echo(f"  {label:<27}{exact:<14.6g}{simulated:<10.4g} +/- {error:.2g}")
    click.echo()
