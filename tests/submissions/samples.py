"""Right answers, as students write them, for tests to vary."""

ASCENT_M = """function x = mygradientascent(f, f1, x0, gamma, n)
x = x0;
for k = 1:n
  x = x + gamma * f1(x);
end
"""
ASCENT_PY = """def mygradientascent(f, f1, x0, gamma, n):
    x = x0
    for k in range(n):
        x = x + gamma * f1(x)
    return x
"""
LAB_M = """s = 0.1;
p = -1;
while p < 0 || p > 1
  p = normrnd(0, sqrt(s));
end
x = unifrnd(0, 1, 1, 20);
N1 = sum(x < p);
N0 = numel(x) - N1;
theta_ML = N1 / (N0 + N1);
r = sort(roots([1, -1, -s*(N0+N1), s*N1]));
theta_MAP = r(2);
"""
LAB_PY = """import numpy as np
s = 0.1
p = -1
while p < 0 or p > 1:
    p = np.random.normal(0, s**0.5)
N1 = (np.random.rand(20) < p).sum()
N0 = 20 - N1
theta_ML = N1 / 20
r = np.sort(np.roots([1, -1, -s*20, s*N1]))
theta_MAP = r[1]
"""


def changed(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text
