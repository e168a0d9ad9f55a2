"""`make mutants`: how many harmful one-token changes does `verify` catch?

A mutant that passes the default cases meets a second, far larger set from other
seeds. If it fails there, it was harmful and `verify` missed it.
"""

import pickle
import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from mutants import mutants

from thetalab_harness.bridge.calls import Frame
from thetalab_harness.bridge.outline import Outline
from thetalab_harness.bridge.sources import LANGUAGES, Sources
from thetalab_harness.bridge.twin import Twin
from thetalab_harness.verify.cases import batches
from thetalab_harness.verify.judge import foresee, judge
from thetalab_harness.verify.plan import Plan
from thetalab_harness.verify.table import CHECKS

GOAL = 0.98
SOURCES = Sources.find()


def prepare(twins, seed, thorough):
    """Each check's batches, with the answers and the unchanged twins' outcomes."""
    prepared = {}
    for name, check in CHECKS.items():
        prepared[name] = []
        for cases in batches(check, seed, thorough=thorough):
            calls = [case.call for case in cases]
            outcomes = {side: twin.run(calls) for side, twin in twins.items()}
            prepared[name].append((cases, [foresee(check, c) for c in cases], outcomes))
    return prepared


def fails(twin, names, prepared):
    for name in names:
        for cases, foreseen, unchanged in prepared[name]:
            for row, outcome in enumerate(twin.run([case.call for case in cases])):
                both = {side: unchanged[side][row] for side in LANGUAGES}
                if pickle.dumps(outcome) != pickle.dumps(both[twin.language]):
                    both[twin.language] = outcome
                    if judge(CHECKS[name], cases[row], both, foreseen[row]).findings:
                        return True
    return False


def affected(outline, mutant):
    """The checks that run the changed line, the most direct first."""
    owner = outline.owner(Frame(mutant.file, mutant.line))
    in_file = [d for d in outline.definitions.values() if d.file == mutant.file]
    changed = {definition.name for definition in ([owner] if owner else in_file)}
    names = [name for name in CHECKS if changed & {name, *outline.reach(name)}]
    return sorted(names, key=lambda name: name not in changed)


def score(language, only):
    folder, counts = SOURCES[language], Counter()
    outline = Outline(folder, language)
    with (
        tempfile.TemporaryDirectory() as scratch,
        Twin("octave", SOURCES.octave, 60) as octave,
        Twin("python", SOURCES.python, 60) as python,
    ):
        twins = {"octave": octave, "python": python}
        default = prepare(twins, Plan.seed, thorough=False)
        larger = prepare(twins, Plan.seed + 1, thorough=True)
        twin, copy = twins[language], Path(shutil.copytree(folder, f"{scratch}/twin"))
        twin.timeout = Plan.timeout

        for mutant in mutants(folder, language):
            if only and not any(part in mutant.file for part in only):
                continue
            (copy / mutant.file).write_text(mutant.text)
            twin.use(copy)
            names = affected(outline, mutant)
            if fails(twin, names, default):
                verdict = "caught"
            else:
                verdict = "MISSED" if fails(twin, names, larger) else "harmless"
                place = f"{mutant.file}:{mutant.line}"
                line = mutant.text.splitlines()[mutant.line - 1].strip()
                print(
                    f"{verdict:<9}{place}  {mutant.change}  | {line}",
                    flush=True,
                )
            counts[verdict] += 1
            shutil.copy(folder / mutant.file, copy / mutant.file)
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
