from collections.abc import Callable
from typing import Any

import click

from .estimate_output import report, report_lecture, written
from .shared import (
    json_option,
    plot_option,
    prior_options,
    refusals_as_usage,
)

Command = Callable[..., Any]


def _plain(word: str) -> str:
    return word.lower().replace("-", "_")


@click.group(
    context_settings={"token_normalize_func": _plain},
    subcommand_metavar="MODEL [DATA]...",
)
def estimate() -> None:
    """ML, MAP and LMS for the lab's coin or a model of the lecture.

    \b
    A Gamma prior takes a rate, not a scale: its mean is shape / rate.
    A Gaussian takes variances, not standard deviations.
    A geometric observation counts the trials up to and with the success: 1, 2, ...

    `thetalab estimate MODEL --help` gives a model's data and prior.
    """


class ModelCommand(click.Command):
    """Lets -3 through as data, and still refuses a mistyped option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        known = {_plain(name) for p in self.get_params(ctx) for name in p.opts}
        for position, word in enumerate(args):
            if (
                word.startswith("--")
                and word != "--"
                and _plain(word.split("=")[0]) not in known
            ):
                raise click.NoSuchOption(word, ctx=ctx)
            after = "".join(args[position + (1 if "=" in word else 2) :][:1])
            if word.lower().startswith("--alpha") and after[:1] not in ("", "-"):
                raise click.UsageError(
                    f"Is {after} a count or an alpha? Put the counts first, and repeat "
                    "the option: 4 5 --alpha 1 --alpha 2",
                    ctx,
                )
        ctx.ignore_unknown_options = True
        return super().parse_args(ctx, args)


def model(function: Command) -> Command:
    command = estimate.command(function.__name__, cls=ModelCommand)
    return command(plot_option(json_option(function)))


def data(name: str) -> Callable[[Command], Command]:
    return click.argument(name, nargs=-1, type=float)


def beta_prior(command: Command) -> Command:
    command = click.option(
        "--b", default=1.0, help="The Beta prior's weight on failure."
    )(command)
    return click.option("--a", default=1.0, help="The Beta prior's weight on success.")(
        command
    )


def gamma_prior(command: Command) -> Command:
    rate = "The Gamma prior's rate, not its scale: the prior's mean is shape / rate."
    command = click.option("--rate", default=1.0, help=rate)(command)
    return click.option("--shape", default=1.0, help="The Gamma prior's shape.")(
        command
    )


@model
@data("tosses")
@click.option("--N0", "N0", default=0.0, help="More zeros, as a count.")
@click.option("--N1", "N1", default=0.0, help="More ones, as a count.")
@prior_options
def bernoulli(
    tosses: tuple[float, ...], N0: float, N1: float, s: float, mu: float, **output: Any
) -> None:
    """The lab's coin: tosses of 0 or 1, and a Gaussian prior cut to [0, 1]."""
    from thetalab import theta_ml

    from ..explore.densities import coin_curves

    for position, toss in enumerate(tosses, 1):
        if toss not in (0, 1):
            raise click.ClickException(
                f"a toss must be 0 or 1, not {toss:.17g} (at position {position}). "
                "Give counts with --N0 and --N1."
            )
    with refusals_as_usage():
        theta_ml(N0, N1)  # refuses a bad count before the tosses can hide it
        N0, N1 = N0 + tosses.count(0), N1 + tosses.count(1)
        curves = coin_curves(N0, N1, s, mu)
    counts, whole = written([N0, N1]), written([N0, N1, s, mu])
    calls = {
        side: f"[theta_ml({counts[side]}), theta_map({text}), theta_lms({text})]"
        for side, text in whole.items()
    }
    prior = f" exp(-(theta - {mu:g})^2 / (2 * {s:g}))" if s < float("inf") else ""
    law = f"proportional to theta^{N1:.0f} (1 - theta)^{N0:.0f}{prior} on [0, 1]"
    fields = {name.lower(): value for name, value in curves.estimates.items()}
    counted = f"{N0:.0f} zero{'s' * (N0 != 1)} and {N1:.0f} one{'s' * (N1 != 1)}"
    title = f"bernoulli: {counted}, s = {s:g}, mu = {mu:g}"
    report(
        fields | {"posterior": [N0, N1, s, mu]}, law, calls, title, [curves], **output
    )


@model
@click.argument("k", type=float)
@click.argument("n", type=float)
@beta_prior
def beta_binomial(k: float, n: float, a: float, b: float, **output: Any) -> None:
    """A chance of success, from K successes in N trials."""
    report_lecture("beta_binomial", [k, n], [a, b], "Beta({}, {})", output)


@model
@data("x")
@beta_prior
def beta_geometric(x: tuple[float, ...], a: float, b: float, **output: Any) -> None:
    """A chance of success, from waiting times X.

    Each X counts the trials up to and with the success, so it is 1, 2, ..., never 0.
    """
    report_lecture("beta_geometric", [x], [a, b], "Beta({}, {})", output)


@model
@data("counts")
@click.option(
    "--alpha",
    multiple=True,
    default=[1.0],
    help="The prior's weight. One is for all classes; repeat it to give each its own.",
)
def dirichlet_multinomial(
    counts: tuple[float, ...], alpha: tuple[float, ...], **output: Any
) -> None:
    """The chance of each class, from its count."""
    alpha = alpha * len(counts) if len(alpha) == 1 else alpha
    law = f"Dirichlet({', '.join(['{}'] * len(counts))})"
    report_lecture("dirichlet_multinomial", [counts], [alpha], law, output)


@model
@data("x")
@gamma_prior
def gamma_poisson(
    x: tuple[float, ...], shape: float, rate: float, **output: Any
) -> None:
    """The mean of a Poisson law, from counts X."""
    report_lecture(
        "gamma_poisson", [x], [shape, rate], "Gamma(shape {}, rate {})", output
    )


@model
@data("x")
@gamma_prior
def gamma_exponential(
    x: tuple[float, ...], shape: float, rate: float, **output: Any
) -> None:
    """The rate of an exponential law, from waiting times X.

    The rate is one over the mean waiting time.
    """
    report_lecture(
        "gamma_exponential", [x], [shape, rate], "Gamma(shape {}, rate {})", output
    )


@model
@data("x")
@click.option("--noise-variance", default=1.0, help="The variance of one observation.")
@click.option("--prior-mean", default=0.0, help="The prior's mean.")
@click.option("--prior-variance", default=1.0, help="The prior's variance.")
def gaussian_gaussian(
    x: tuple[float, ...],
    noise_variance: float,
    prior_mean: float,
    prior_variance: float,
    **output: Any,
) -> None:
    """The mean of a Gaussian, from observations X.

    Both spreads are variances, not standard deviations.
    """
    prior, law = [prior_mean, prior_variance], "Gaussian(mean {}, variance {})"
    report_lecture("gaussian_gaussian", [x, noise_variance], prior, law, output)


@model
@data("x")
def uniform_uniform(x: tuple[float, ...], **output: Any) -> None:
    """The end theta of a uniform law on [0, theta], from observations X.

    The prior is uniform on [0, 1].
    """
    report_lecture(
        "uniform_uniform", [x], [], "proportional to theta^-{1} on [{0}, 1]", output
    )
