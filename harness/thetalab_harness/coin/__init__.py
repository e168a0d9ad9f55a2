"""All that is known about this lab: its checks, exact reference and mistakes."""
