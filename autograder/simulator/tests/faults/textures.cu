// clang-format off
// Textures, surfaces and copies in three dimensions.
#include "cases.cuh"

__device__ float result;
__global__ void fetch(cudaTextureObject_t texture, int index) {
  result = tex1Dfetch<float>(texture, index);  // FAULT too_long: out-of-bounds
}
__global__ void blend(cudaTextureObject_t texture) {
  result = tex2D<float>(texture, 1, 1);  // FAULT unset_row: uninitialized-read "element [1][0]"
}
__global__ void look(cudaTextureObject_t texture) {
  result = tex1D<float>(texture, 1);  // FAULT wrong_fetch: invalid-launch "only tex1Dfetch"
}
__global__ void in_place(cudaTextureObject_t texture, float* memory) {
  memory[0] = 2;
  __syncthreads();
  result = tex1Dfetch<float>(texture, 0);  // FAULT stale: race "texture cache"
}
__global__ void paint(cudaSurfaceObject_t surface, int step) {
  surf2Dwrite(1.0F * threadIdx.x, surface, step * threadIdx.x, 0);  // FAULT in_elements: misaligned "in bytes"
}
__global__ void smear(cudaSurfaceObject_t surface) {
  surf2Dwrite(1.0F * threadIdx.x, surface, 0, 0);  // FAULT one_texel: race
}

static cudaTextureObject_t linear(float* memory, size_t bytes) {
  cudaResourceDesc resource = {cudaResourceTypeLinear};
  resource.res.linear = {memory, cudaCreateChannelDesc<float>(), bytes};
  const cudaTextureDesc options = {};
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &options, nullptr);  // FAULT offset: misaligned "512"
  return texture;
}
template <class T = float>
static cudaResourceDesc square() {
  cudaResourceDesc resource = {};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
  cudaMallocArray(&resource.res.array.array, &format, 2, 2);  // FAULT three_channels: invalid-launch "float3"
  return resource;
}
static cudaTextureObject_t filtered(const cudaResourceDesc& resource) {
  const cudaTextureDesc options = {{}, cudaFilterModeLinear};
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &options, nullptr);  // FAULT filtered_integers: invalid-launch "cudaErrorInvalidFilterSetting"
  return texture;
}
static cudaSurfaceObject_t surface() {
  const cudaResourceDesc resource = square();
  cudaSurfaceObject_t made;
  cudaCreateSurfaceObject(&made, &resource);
  return made;
}

CASE(too_long) { fetch<<<1, 1>>>(linear(Array<float>(4).data(), 64), 4); }
CASE(wrong_fetch) { look<<<1, 1>>>(linear(Array<float>(4).data(), 16)); }
CASE(offset) { linear(Array<float>(4).data() + 1, 12); }
CASE(three_channels) { square<float3>(); }
CASE(filtered_integers) { filtered(square<int>()); }
CASE(in_elements) { paint<<<1, 2>>>(surface(), 1); }
CASE(one_texel) { smear<<<1, 2>>>(surface()); }
CASE(stale) {
  const Array<float> memory(4);
  in_place<<<1, 1>>>(linear(memory.data(), 16), memory.data());
}
CASE(destroyed) {
  const Array<float> memory(4);
  const cudaTextureObject_t texture = linear(memory.data(), 16);
  cudaDestroyTextureObject(texture);  // FAULT destroyed: use-after-free "texture object"
  fetch<<<1, 1>>>(texture, 0);
}
CASE(not_zeroed) {
  const cudaResourceDesc resource = square();
  cudaTextureDesc options;
  memset(&options, 0x55, sizeof options);
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &options, nullptr);  // FAULT not_zeroed: invalid-launch "garbage"
}
CASE(unset_row) {
  const cudaResourceDesc resource = square();
  const float row[2] = {1, 2};
  cudaMemcpy2DToArray(resource.res.array.array, 0, 0, row, 8, 8, 1, cudaMemcpyHostToDevice);
  blend<<<1, 1>>>(filtered(resource));
}
CASE(width_in_bytes) {
  float host[16] = {};
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = {host, 32, 8, 2};
  copy.dstArray = square().res.array.array;
  copy.extent = {2 * sizeof(float), 2, 1};
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);  // FAULT width_in_bytes: invalid-copy "width in elements"
}
