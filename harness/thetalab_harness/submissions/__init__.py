"""Run, judge and diagnose students' files."""
