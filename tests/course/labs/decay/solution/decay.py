import numpy as np

rate = 0.5
half = np.log(2) / rate
tenth = np.log(10) / rate
wait = np.random.exponential(1 / rate)
