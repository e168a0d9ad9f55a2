def mygradientascent(f,f1,x0,gamma,n):
	a = x0
	for i in range(n):
		a = a + (gamma*f1(a))
	return a
