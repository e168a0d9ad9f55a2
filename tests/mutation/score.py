"""`make mutants`: how many harmful one-token changes does `verify` catch?

A mutant that passes the default cases meets a second, far larger set from other
seeds. If it fails there, it was harmful and `verify` missed it.
"""

import pickle
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import pairwise

from mutants import mutants

from thetalab_harness.bridge.languages import LANGUAGES, Place
from thetalab_harness.bridge.session import Session
from thetalab_harness.coin.folders import Folders
from thetalab_harness.coin.plan import Plan
from thetalab_harness.coin.table import CHECKS
from thetalab_harness.verify.judge import judge

GOAL = 0.98
FOLDERS = Folders.find()
PARTS = (10, 100, 10**9)  # most mutants fail on the first few cases of a batch


def prepare(sessions, plan):
    """Each check's batches, with the answers and the unchanged twins' replies."""
    prepared = {}
    for name in CHECKS:
        check, prepared[name] = replace(CHECKS[name], plan=plan), []
        for batch in check.batches():
            for cases in filter(None, (batch[a:b] for a, b in pairwise((0, *PARTS)))):
                replies = {
                    s: each.run([check.call(c, s) for c in cases])
                    for s, each in sessions.items()
                }
                answers = [
                    None
                    if c.refusal or check.reference_needs_results
                    else check.expect(c, {})
                    for c in cases
                ]
                prepared[name].append((cases, answers, replies))
    return prepared


def fails(session, names, prepared):
    side = session.source.language
    for name in names:
        for cases, answers, unchanged in prepared[name]:
            for row, reply in enumerate(
                session.run([CHECKS[name].call(c, side) for c in cases])
            ):
                both = {each: unchanged[each][row] for each in LANGUAGES}
                if (
                    pickle.dumps(reply) != pickle.dumps(both[side])
                    and judge(
                        CHECKS[name], cases[row], both | {side: reply}, answers[row]
                    ).flaws
                ):
                    return True
    return False


def affected(outline, mutant):
    """The checks that run the changed line, the most direct first."""
    file = outline.folder / mutant.file
    owner = outline.owner(Place(file, mutant.line))
    in_file = [d for d in outline.definitions.values() if d.place.file == file]
    changed = {definition.name for definition in ([owner] if owner else in_file)}
    names = [name for name in CHECKS if changed & {name, *outline.reach(name)}]
    return sorted(names, key=lambda name: name not in changed)


def score(language, only):
    source, outline, counts = (
        FOLDERS.source(language),
        FOLDERS.outlines()[language],
        Counter(),
    )
    with (
        Session(FOLDERS.source("octave"), 60) as octave,
        Session(FOLDERS.source("python"), 60) as python,
    ):
        sessions = {"octave": octave, "python": python}
        default = prepare(sessions, Plan())
        larger = prepare(sessions, Plan(Plan.seed + 1, thorough=True))
        session = sessions[language]
        session.timeout = Plan.timeout

        for mutant in mutants(source.folder, language):
            if only and not any(part in str(mutant.file) for part in only):
                continue
            session.use(replace(source, edits={mutant.file: mutant.text}))
            names = affected(outline, mutant)
            if fails(session, names, default):
                verdict = "caught"
            else:
                verdict = "MISSED" if fails(session, names, larger) else "harmless"
                line = mutant.text.splitlines()[mutant.line - 1].strip()
                print(
                    f"{verdict:<9}{mutant.file}:{mutant.line}  {mutant.change}  | {line}",
                    flush=True,
                )
            counts[verdict] += 1
    return counts


def main(only):
    with ProcessPoolExecutor(2) as pool:
        scores = list(pool.map(score, LANGUAGES, [only, only]))
    shares = []
    for language, counts in zip(LANGUAGES, scores, strict=True):
        if harmful := counts["caught"] + counts["MISSED"]:
            shares.append(counts["caught"] / harmful)
            print(
                f"{language}: {counts.total()} mutants, {counts['harmless']} harmless; "
                f"verify caught {counts['caught']} of {harmful} ({shares[-1]:.1%})"
            )
    return 0 if shares and min(shares) >= GOAL else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
