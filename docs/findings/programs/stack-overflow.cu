__managed__ int pieces;

// Cuts a rope, one metre at a time.
__device__ int cut(int metres) { return metres <= 1 ? 1 : cut(metres - 1) + cut(1); }

__global__ void count_pieces(int metres) { pieces = cut(metres); }

int main() {
  count_pieces<<<1, 1>>>(100);
  cudaDeviceSynchronize();
}
