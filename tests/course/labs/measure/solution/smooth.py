import numpy as np


def smooth(x, w):
    return np.convolve(x, np.ones(w) / w, "valid")
