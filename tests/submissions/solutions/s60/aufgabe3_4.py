import numpy as np

varianz = 0.1
anzahl = 20
zufall = np.random.default_rng()

def gradientenaufstieg(f, f1, x0, gamma, n):
    x = x0
    for i in range(n):
        x = x + gamma * f1(x)
    return x

theta_wahr = 2
while theta_wahr > 1:
    theta_wahr = abs(zufall.normal(0, np.sqrt(varianz)))
einsen = int(zufall.binomial(anzahl, theta_wahr))
nullen = anzahl - einsen
theta_ml = einsen / anzahl

# Maximum auf einem feinen Gitter suchen
gitter = np.linspace(0, 1, 200001)
dichte = gitter**einsen * (1 - gitter)**nullen * np.exp(-gitter**2 / (2 * varianz))
theta_map = gitter[dichte.argmax()]
print("wahr", theta_wahr, "ML", theta_ml, "MAP", theta_map)

f = lambda x: einsen * np.log(x) + nullen * np.log(1 - x) - x**2 / (2 * varianz)
f1 = lambda x: einsen / x - nullen / (1 - x) - x / varianz
print("Aufstieg", gradientenaufstieg(f, f1, 0.5, 0.001, 1000))
