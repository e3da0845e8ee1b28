#pragma once

int twice(int x);
double model(double x);
