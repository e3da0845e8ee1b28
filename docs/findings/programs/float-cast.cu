__managed__ unsigned char pixels[4] = {10, 100, 200, 250};

__global__ void brighten(float gain) {
  const float value = gain * static_cast<float>(pixels[threadIdx.x]);
  pixels[threadIdx.x] = static_cast<unsigned char>(value);
}

int main() {
  brighten<<<1, 4>>>(1.5f);
  cudaDeviceSynchronize();
}
