"""Judge f and f1 by their form: the values at a few points give their coefficients."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..bridge.languages import Language
from ..coin.mistakes import BY_NAME
from ..coin.setting import Setting
from .experiments import Experiment
from .sites import Site
from .trace import Tried
from .verdict import Remark, more_needed, note, wrong

NO_GRADIENT = note("f and f1 of exercise 4a are not done yet, and earn nothing.")
POINTS = np.array([0.07, 0.19, 0.31, 0.43, 0.52, 0.66, 0.78, 0.91])
ZEROS, ONES, VARIANCE = 13, 7, 0.37  # stand-ins for further parameters
ROLES = (
    "^(n_?0|zeros|tails)$",
    "^(n_?1|ones|heads)$",
    r"^(s|s2|sigma2?|var\w*|std|sd)$",
    "^n$",
)

# Each has the coefficients N1, N0, 1 / s and mu / s. f also has a constant.
X = POINTS
TERMS = {
    "f": np.c_[np.log(X), np.log1p(-X), -(X**2) / 2, X, X * 0 + 1],
    "f1": np.c_[1 / X, -1 / (1 - X), -X, X * 0 + 1],
}
NAMED = {"f": r"f", "f1": r"f_?1|df|f_?prime|grad_?f"}


Held = list[tuple[str, float]]  # names and values


class Claim(NamedTuple):
    """A function that is meant to be f or f1."""

    tried: Tried
    site: Site
    terms: Sequence[float] | None  # None if it is not of the right form
    certain: bool  # it is named so, or was given to the ascent


def how_to_try(setting: Setting) -> dict[str, object]:
    """For the drivers. A parameter that a role names gets the stand-in beside it."""
    stand_ins = [ZEROS, ONES, VARIANCE, ZEROS + ONES, setting.mu]
    return {"points": POINTS.tolist(), "stand_ins": stand_ins, "roles": ROLES}


def _coefficients(values: Sequence[float], terms: np.ndarray) -> Sequence[float] | None:
    found = np.linalg.lstsq(terms, values)[0]
    return found.tolist() if np.allclose(terms @ found, values, 1e-8, 1e-7) else None


def _claims(
    which: str, tries: Sequence[Tried], sites: Sequence[Site]
) -> Iterator[Claim]:
    for tried in tries:
        site = sites[tried.site]
        if (
            len(tried.values) != len(X)
            or not np.isfinite(tried.values).all()
            or site.role not in ("", which)
        ):
            continue
        if _coefficients(tried.values, np.vander(X, 5)) is not None:
            continue  # a demonstration on a polynomial
        terms = _coefficients(tried.values, TERMS[which])
        certain = site.role == which or bool(re.fullmatch(NAMED[which], site.name))
        of_counts = bool(tried.names or re.search(r"(?i)\bn_?[01]\b", site.text))
        if terms is not None or (certain and of_counts):
            yield Claim(tried, site, terms, certain)


def judge_gradient(
    tries: Sequence[Tried],
    sites: Sequence[Site],
    found: Sequence[Experiment],
    setting: Setting,
    language: Language,
) -> list[Remark]:
    claims = {which: list(_claims(which, tries, sites)) for which in TERMS}
    remarks = []
    for which, all_claims in claims.items():
        # What the ascent was given has its real numbers, and beats the stand-ins.
        given = [claim for claim in all_claims if claim.site.role]
        closed = [
            claim for claim in all_claims if not claim.tried.names and claim.certain
        ]
        chosen = given or closed or all_claims
        faults = [(claim, _fault(claim, sites, found, setting)) for claim in chosen]
        by_run = {
            claim.tried.run: not fault
            for claim, fault in sorted(faults, key=lambda pair: not pair[1])
        }
        bad = [
            (claim, fault)
            for claim, fault in faults
            if fault and (given or not by_run[claim.tried.run])
        ]
        for claim, fault in (
            bad[:1] if which == "f1" or any(c.certain for c, _ in bad) else ()
        ):
            cut_off = (
                which == "f"
                and claim.terms
                and abs(claim.terms[2]) < 1e-6 < -claim.terms[3]
            )
            mistake = BY_NAME["x/2/s in f"] if cut_off else None
            remarks.append(
                wrong(
                    "gradient", f"{which} {fault}.", mistake, language, f"wrong {which}"
                )
            )
    if not remarks and not claims["f1"]:
        return [NO_GRADIENT]
    if not remarks and not any(map(_is_telling, claims["f1"])):
        return [more_needed("gradient")]
    return remarks or [Remark("pass", part="gradient")]


def _is_telling(claim: Claim) -> bool:
    return (
        claim.terms is not None
        and min(claim.terms[0], abs(claim.terms[0] - claim.terms[1])) > 0.5
    )


def _fault(
    claim: Claim, sites: Sequence[Site], found: Sequence[Experiment], setting: Setting
) -> str:
    """What is wrong with it, or nothing."""
    if claim.terms is None:
        return "is not of the form that exercise 2 gives"
    ones, zeros, precision, pull = claim.terms[:4]
    ones, zeros, latest = (
        round(ones, 3) + 0,
        round(zeros, 3) + 0,
        _latest(claim.tried, sites),
    )
    variances = _variances(claim, found, latest, setting)
    centres = [p.centre for each in found for p in each.priors] or [setting.mu]
    if not _are_counts(ones, zeros, claim, found, latest):
        if _are_counts(zeros, ones, claim, found, latest):
            return "has N0 and N1 swapped"
        wrong_sign = " (a sign is wrong)" * (min(ones, zeros) < -0.5)
        return (
            f"weighs the ones by {ones:g} and the zeros by {zeros:g}, "
            f"which are not N1 and N0{wrong_sign}"
        )
    if abs(precision) < 1e-6:
        return (
            "lacks the prior's term"
            if abs(pull) < 1e-6
            else "has the wrong power of x in the prior's term"
        )
    if precision < 0:
        return "has the wrong sign in the prior's term"
    if not np.isclose(1 / precision, variances, 1e-4, 0).any():
        return (
            f"has a prior of variance {1 / precision:.4g}, and not {variances[0]:.4g}"
        )
    return (
        ""
        if np.isclose(pull / precision, centres, 0, 1e-4).any()
        else f"has a prior centred at {round(pull / precision, 4) + 0:g}, "
        f"and not {centres[0]:g}"
    )


def _latest(tried: Tried, sites: Sequence[Site]) -> Held:
    """What each place stored last, as a parameter may share a variable's name."""
    cells = sorted(
        (cell.time, key.site, cell.value)
        for row in tried.run.rows
        for key, cell in row.cells.items()
        if key.kind == "value" and cell.time < tried.time and np.isfinite(cell.value)
    )
    last = {site: value for _, site, value in cells}
    return [(sites[site].name, value) for site, value in last.items()]


def _are_counts(
    ones: float,
    zeros: float,
    claim: Claim,
    found: Sequence[Experiment],
    latest: Held,
) -> bool:
    if {ZEROS, ONES, ZEROS + ONES} & set(claim.tried.others):
        named = any(re.fullmatch(r"n_?[01]", name, re.I) for name in claim.tried.names)
        # Nameless parameters may come in either order, or be the total alone.
        own_ones = ones in dict(latest).values() and len(claim.tried.names) < 3
        fitting = ones + zeros == ZEROS + ONES and (ones == ZEROS or own_ones)
        return (ones, zeros) == (ONES, ZEROS) or (fitting and not named)
    if min(ones, zeros) < 0 or ones % 1 or zeros % 1:
        return False

    # They are an experiment's, or else the student's own choice, but never swapped.
    of_ones = {value for name, value in latest if re.fullmatch(r"n_?1", name, re.I)}
    for each in found:
        for count in (value for name, value in latest if name == each.count.site.name):
            of_ones.add(count if each.N1 is each.count.values else ones + zeros - count)
    totals = {N for each in found for N in each.N[each.rows].tolist()}
    typed = sum(
        value
        for name, value in dict(latest).items()
        if re.fullmatch(r"n_?[01]", name, re.I)
    )
    return ones + zeros in {*totals, typed} and (
        ones in of_ones or zeros not in of_ones
    )


def _variances(
    claim: Claim,
    found: Sequence[Experiment],
    latest: Held,
    setting: Setting,
) -> list[float]:
    """As the MAP reads s: its latest value, or that of the first experiment."""
    priors = [prior for each in found for prior in each.priors]
    powers = {each.priors[0].power for each in found if each.priors} or {1, 2}
    if VARIANCE in claim.tried.others:
        free = "s" not in claim.tried.names
        return [VARIANCE**power for power in ((1, 2) if free else sorted(powers))]
    sources = {(p.source.site.name, p.power) for p in priors if p.source} or {
        ("s", power) for power in powers
    }
    recent = [
        value**power
        for name, value in reversed(latest)
        for source, power in sorted(sources)
        if name == source
    ]
    firsts = [float(e.priors[0].variance[e.rows][0]) for e in found if e.priors]
    return [*recent, *firsts[:1], *(setting.s**power for power in sorted(powers))]
