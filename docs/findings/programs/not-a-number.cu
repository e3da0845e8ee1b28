__managed__ float shots[4] = {10, 0, 4, 5};
__managed__ float hits[4] = {7, 0, 1, 5};

__global__ void to_hit_rates() {
  const int player = threadIdx.x;
  hits[player] = hits[player] / shots[player];
}

int main() {
  to_hit_rates<<<1, 4>>>();
  cudaDeviceSynchronize();
}
