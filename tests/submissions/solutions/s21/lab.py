import numpy as np

s = 0.1
N = 20
rng = np.random.default_rng(1)

def sample_prior(size):
    kept = np.empty(0)
    while kept.size < size:
        z = np.sqrt(s) * rng.standard_normal(size)
        kept = np.concatenate([kept, z[(z >= 0) & (z <= 1)]])
    return kept[:size]

@np.vectorize
def compute_map(n1):
    return np.sort(np.roots([1, -1, -s * N, s * n1]).real)[1]

thetas = sample_prior(1000)
ones = rng.binomial(N, thetas)
ml = ones / N
map_ = compute_map(ones)
print("first run: true", thetas[0], "ML", ml[0], "MAP", map_[0])
print("P(MAP closer) ~", np.mean(abs(map_ - thetas) < abs(ml - thetas)))
