"""Find an estimate in what a script prints."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from ..verify.expected import Array
from ..verify.printed import NUMBER, Printed, printed_numbers

KEPT = 5000  # characters at each end of a run's text
USUALLY = 0.8  # of the runs; the others may take another branch of the script

LABELS = {
    "theta_ML": re.compile(r"(?<![a-z])(theta)?mle?(?![a-z])|max\w* likelihood"),
    "theta_MAP": re.compile(r"(?<![a-z])(theta)?map(?![a-z])|a posteriori"),
}

# The words before a number, and which of the numbers with those words it is.
Slot = tuple[str, int]


class Printouts:
    """The numbers of several runs, lined up by where they stand."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.runs = [printed_numbers(_tidied(text)) for text in texts]
        self.slots: dict[Slot, dict[int, Printed]] = defaultdict(dict)
        for row, numbers in enumerate(self.runs):
            labels = [_label(number) for number in numbers]
            total, seen = Counter(labels), Counter[str]()
            for label, number in zip(labels, numbers, strict=True):
                self.slots[label, seen[label]][row] = number
                self.slots[label, seen[label] - total[label]][row] = number
                seen[label] += 1

    def count(self, row: int, value: float, tolerance: float) -> int:
        return sum(number.shows(value, tolerance) for number in self.runs[row])

    def showing(self, quantity: str, values: Array, tolerance: float) -> list[Slot]:
        """Where these values are printed, unless as the other estimate."""
        if not all(
            self.count(row, value, tolerance) for row, value in enumerate(values)
        ):
            return []
        return [
            slot
            for slot, numbers in self.slots.items()
            if labelled_as(slot) in (quantity, None)
            and sum(n.shows(values[row], tolerance) for row, n in numbers.items())
            >= USUALLY * len(values)
        ]

    def among_roots(self, row: int, roots: Array, tolerance: float) -> bool:
        """Whether a run prints the middle root only in the company of another."""
        numbers, outer = self.runs[row], roots[::2]
        for k, number in enumerate(numbers):
            label = _label(number)
            if (
                number.shows(roots[1], tolerance)
                and labelled_as((label, 0)) == "theta_MAP"
            ):
                beside = [
                    n for n in numbers[max(k - 1, 0) : k + 2] if _label(n) == label
                ]
                if not any(n.shows(root, tolerance) for n in beside for root in outer):
                    return False
        others = max(self.count(row, root, tolerance) for root in outer)
        return 0 < self.count(row, roots[1], tolerance) <= others


def _tidied(text: str) -> str:
    ends = text if len(text) < 2 * KEPT else f"{text[:KEPT]}\n{text[-KEPT:]}"
    return re.sub(r"(?<=\d) ?%", "e-2", ends)


def _label(number: Printed) -> str:
    """The words since the number before, or those of the list that it is in."""
    for words in reversed(NUMBER.split(number.before.lower())):
        if label := " ".join(re.findall(r"[a-z]+", words.replace("np.float", ""))):
            return label
    return ""


def labelled_as(slot: Slot) -> str | None:
    """The estimate that a number's words name, if they name just one."""
    named = [
        quantity for quantity, pattern in LABELS.items() if pattern.search(slot[0])
    ]
    return named[0] if len(named) == 1 else None
