"""The table of checks: a row for each public function, and one for the lab."""

from .ascent_checks import ASCENT_CHECKS
from .coin_checks import COIN_CHECKS
from .lab_check import LAB_CHECK
from .lecture_checks import LECTURE_CHECKS

CHECKS = {
    check.name: check
    for check in (*COIN_CHECKS, *ASCENT_CHECKS, LAB_CHECK, *LECTURE_CHECKS)
}
