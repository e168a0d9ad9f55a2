import numpy
import random

variance = 0.1
tosses = 20
true_p = 5
while true_p > 1 or true_p < 0:
    true_p = random.normalvariate(0, variance ** 0.5)
heads = 0
tails = 0
for i in range(tosses):
    if random.uniform(0, 1) < true_p:
        heads = heads + 1
    else:
        tails = tails + 1
p_ml = heads / (heads + tails)
for root in numpy.roots([1, -1, -variance * tosses, variance * heads]):
    if -0.000001 < root.real < 1.000001:
        p_map = root.real
print("The true value is " + str(true_p))
print("The ML estimate is " + str(p_ml))
print("The MAP estimate is " + str(p_map))
# did not get to exercise 4
