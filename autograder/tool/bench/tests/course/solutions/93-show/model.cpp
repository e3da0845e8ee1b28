double model(double x) { return 1 / (0.1 + 0.9 / x); }
