"""The lab's explorations, their figures, and the side-by-side page."""
