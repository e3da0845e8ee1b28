#include <gpulab/not_started.hpp>

int twice(int) { gpulab::not_started(); }
