"""All the checks of `verify`, in the order in which they run."""

from .ascent_checks import ASCENT_CHECK, ITERATES_CHECK
from .estimator_checks import ESTIMATOR_CHECKS
from .lab_check import LAB_CHECK
from .lecture_checks import LECTURE_CHECKS

TABLE = (*ESTIMATOR_CHECKS, ASCENT_CHECK, ITERATES_CHECK, LAB_CHECK, *LECTURE_CHECKS)
CHECKS = {check.name: check for check in TABLE}
