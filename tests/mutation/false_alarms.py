"""`make seeds`: `verify` must pass the unchanged twins on every seed."""

import sys

from thetalab_harness.coin.plan import Plan
from thetalab_harness.coin.report import lines
from thetalab_harness.coin.suite import verify


def main(seeds):
    alarms, worst = 0, {}
    for seed in range(1, seeds + 1):
        report = verify(Plan(seed=seed))
        alarms += not report.passed
        for check in report.checks:
            worst[check.name] = max([worst.get(check.name, 0), *check.worst.values()])
        for fault in report.faults:
            print("\n".join(lines(fault)), flush=True)
    print(
        "Worst error / tolerance:",
        *(f"{k} {v:.2f}" for k, v in worst.items()),
        sep="\n  ",
    )
    print(f"{alarms} alarms in {seeds} seeds on Octave {report.versions['octave']}")
    return 1 if alarms else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
