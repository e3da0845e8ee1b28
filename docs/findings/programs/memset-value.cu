int main() {
  float* weights = nullptr;
  cudaMalloc(&weights, 256 * sizeof(float));
  cudaMemset(weights, 1.0F, 256 * sizeof(float));
  cudaFree(weights);
}
