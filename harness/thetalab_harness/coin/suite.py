"""`verify`: the table of checks, handed to the engine."""

from dataclasses import replace
from importlib.metadata import version

from ..bridge.calls import Call
from ..bridge.languages import LANGUAGES
from ..bridge.session import Session
from ..errors import CannotRun
from ..verify.check import Suite
from ..verify.pair import Pair
from ..verify.run import Progress, run_suite, tally_suite
from .classroom import for_classroom
from .inventory import inventory
from .plan import Plan
from .report import Report
from .table import CHECKS, TABLE

LIBRARIES = ("numpy", "scipy", "oct2py", "python-flint")


def verify(
    plan: Plan, progress: Progress = lambda *_: None, second_try: bool = False
) -> Report:
    """The `second_try` sees whether checks that fail do so only for being strict."""
    names = (*CHECKS, "inventory")
    if unknown := [name for name in plan.only if name not in names]:
        raise CannotRun(
            f"There is no check named {unknown[0]!r}. Choose from: {', '.join(names)}."
        )
    folders, chosen = plan.folders, plan.only or names
    outlines = folders.outlines()
    checks = [replace(check, plan=plan) for check in TABLE if check.name in chosen]
    if plan.classroom:
        checks = list(map(for_classroom, checks))

    sessions = {side: Session(folders.source(side), plan.timeout) for side in LANGUAGES}
    with Pair(sessions) as pair:
        results = run_suite(Suite(checks, outlines), pair, progress)
        pair.ready()

        # If Python is blamed already, that is most likely why it does not import.
        sound = not any("python" in result.blame for result in results)
        problem = (
            sessions["python"].run([Call("imports()", {})])[0].problem
            if sound
            else None
        )
        if problem or "inventory" in chosen:
            results.append(
                inventory(CHECKS, outlines, problem, plan.replay("inventory"))
            )

        failed = [result.name for result in results if not result.passed]
        lenient = False
        if second_try and failed and "inventory" not in failed and not plan.classroom:
            again = [
                for_classroom(replace(CHECKS[n], plan=Plan(plan.seed))) for n in failed
            ]
            suite = Suite(again, outlines, stops_at_a_flaw=True, batches_ahead=0)
            lenient = not any(t.failures for t in tally_suite(suite, pair, progress))

    versions: dict[str, str] = {side: sessions[side].version for side in LANGUAGES}
    versions |= {name: version(name) for name in LIBRARIES}
    return Report(plan, folders, versions, results, lenient)
