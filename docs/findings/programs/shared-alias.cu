__managed__ int spread[32];

__global__ void compare_neighbours() {
  extern __shared__ int lows[];
  extern __shared__ int highs[];
  const int day = threadIdx.x;
  lows[day] = day;
  highs[day] = day + 10;
  __syncthreads();
  spread[day] = highs[day ^ 1] - lows[day];
}

int main() {
  compare_neighbours<<<1, 32, 2 * 32 * sizeof(int)>>>();
  cudaDeviceSynchronize();
}
