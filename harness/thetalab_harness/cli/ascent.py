import math
from pathlib import Path

import click

from .shared import (
    json_option,
    plot_option,
    print_json,
    prior_options,
    refusals_as_usage,
    save_plot,
)


@click.command()
@click.option("--N0", "--n0", "N0", type=float, default=14, help="The number of zeros.")
@click.option("--N1", "--n1", "N1", type=float, default=6, help="The number of ones.")
@prior_options
@click.option("--x0", default=0.5, help="The start.")
@click.option("--gamma", type=float, help="The step size.  [default: 0.02 / (N0 + N1)]")
@click.option(
    "--n",
    "--steps",
    type=click.IntRange(0, 10**5),
    default=1000,
    help="The number of steps.",
)
@plot_option
@json_option
def ascent(
    x0: float,
    gamma: float | None,
    n: int,
    plot: Path | None,
    as_json: bool,
    **numbers: float,
) -> None:
    """Exercise 4c: does gradient ascent find theta_MAP, and if not, why?"""
    from ..explore.outcomes import Ascent, Posterior

    model = Posterior(**numbers)
    with refusals_as_usage():
        if math.isnan(model.theta_map):
            raise ValueError(
                "With no data and a uniform prior, f is flat and has no MAP."
            )
        if not math.isfinite(x0):
            raise ValueError(f"x0 must be finite, not {x0}")
        gamma = 0.02 / max(model.N0 + model.N1, 1) if gamma is None else gamma
        run = Ascent.run(model, x0, gamma, n)
    advice = run.advise()

    if as_json:
        print_json(
            {
                **model._asdict(),
                "x0": x0,
                "gamma": gamma,
                "n": n,
                "theta_map": model.theta_map,
                "max_stable_step": model.step_limit,
                "outcome": run.outcome.name.lower(),
                "converged_at": run.converged_at,
                "left_at": run.left_at,
                "last_iterate": run.iterates[-1],
                "message": run.story,
                "advice": advice.text,
                "advised": advice.setting and advice.setting._asdict(),
            }
        )
    else:
        click.echo(f"{run.story}\n{run.against_limit}\n{advice.text}")
    if plot:
        from ..explore.figures import ascent_figure

        save_plot(plot, ascent_figure(run))
