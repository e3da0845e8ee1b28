// Textures, surfaces, CUDA arrays and copies in three dimensions.
#include <numeric>

#include "checks.cuh"

template <class Test>
__global__ void run(Test test) {
  test();
}
template <class Test>
void on_device(Test test) {
  run<<<1, 1>>>(test);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
}

template <class T>
struct Picture {
  Picture(std::vector<T> texels, cudaExtent extent, unsigned flags = 0,
          cudaChannelFormatDesc format = cudaCreateChannelDesc<T>()) {
    EXPECT(cudaMalloc3DArray(&array, &format, extent, flags) == cudaSuccess);
    cudaMemcpy3DParms copy = {};
    copy.extent = {extent.width, extent.height + !extent.height, extent.depth + !extent.depth};
    copy.srcPtr = make_cudaPitchedPtr(texels.data(), extent.width * sizeof(T), extent.width,
                                      copy.extent.height);
    copy.dstArray = resource.res.array.array = array;
    copy.kind = cudaMemcpyHostToDevice;
    EXPECT(cudaMemcpy3D(&copy) == cudaSuccess);
  }
  ~Picture() { cudaFreeArray(array); }

  cudaTextureObject_t texture(cudaTextureFilterMode filter = cudaFilterModePoint,
                              cudaTextureAddressMode mode = cudaAddressModeClamp,
                              bool normalised = false,
                              cudaTextureReadMode read = cudaReadModeElementType) const {
    const cudaTextureDesc options = {{mode, mode, mode}, filter, read, 0, {-7}, normalised};
    cudaTextureObject_t result = 0;
    EXPECT(cudaCreateTextureObject(&result, &resource, &options, nullptr) == cudaSuccess);
    return result;
  }

  cudaArray_t array = nullptr;
  cudaResourceDesc resource = {};
};

std::vector<float> counting(size_t size) {
  std::vector<float> values(size);
  std::iota(values.begin(), values.end(), 1.0F);
  return values;
}

void address_modes() {
  const Picture<float> line(counting(7), {7, 0, 0});
  const auto clamp = line.texture();
  const auto border = line.texture(cudaFilterModePoint, cudaAddressModeBorder);
  const auto wrap = line.texture(cudaFilterModePoint, cudaAddressModeWrap, true);
  const auto mirror = line.texture(cudaFilterModePoint, cudaAddressModeMirror, true);
  const auto no_wrap = line.texture(cudaFilterModePoint, cudaAddressModeWrap);
  on_device([=] __device__ {
    EXPECT(tex1D<float>(clamp, -3) == 1 && tex1D<float>(clamp, 2.99F) == 3);
    EXPECT(tex1D<float>(border, -0.1F) == -7 && tex1D<float>(border, 7) == -7);
    EXPECT(tex1D<float>(wrap, 1.2F) == 2 && tex1D<float>(wrap, -0.1F) == 7);
    EXPECT(tex1D<float>(mirror, 1.2F) == 6 && tex1D<float>(mirror, -0.1F) == 1);
    EXPECT(tex1D<float>(no_wrap, 8) == 7);
    EXPECT(tex1D<float>(wrap, 1.0F / 7) == 1);  // the coordinate loses its low bits
  });
  EXPECT(cudaDestroyTextureObject(clamp) == cudaSuccess);
}

void filtering() {
  const std::vector<float4> corners = {
      {256, 0, 0, 0}, {0, 256, 0, 0}, {0, 0, 256, 0}, {0, 0, 0, 256}, {}, {}, {}, {}};
  const Picture<float4> square(corners, {2, 2, 0});
  const Picture<float4> cube(corners, {2, 2, 2});
  const Picture<unsigned char> bytes({10, 200}, {2, 0, 0});
  const Picture<short> shorts({-32768, 100}, {2, 0, 0});
  const Picture<unsigned short> halves({0x3c00, 0xc200}, {2, 0, 0}, 0, cudaCreateChannelDescHalf());
  const auto flat = square.texture(cudaFilterModeLinear);
  const auto deep = cube.texture(cudaFilterModeLinear);
  const auto scaled =
      bytes.texture(cudaFilterModeLinear, cudaAddressModeClamp, false, cudaReadModeNormalizedFloat);
  const auto with_sign =
      shorts.texture(cudaFilterModePoint, cudaAddressModeClamp, false, cudaReadModeNormalizedFloat);
  const auto integers = shorts.texture();
  const auto narrow = halves.texture(cudaFilterModeLinear);
  on_device([=] __device__ {
    const float4 four = tex2D<float4>(flat, 0.8F, 1.2F);
    EXPECT(four.x == 54 && four.y == 23 && four.z == 125 && four.w == 54);
    const float4 eight = tex3D<float4>(deep, 0.5F + 165 / 256.0F, 0.5F + 71 / 256.0F, 0.914F);
    EXPECT(eight.x == 38 && eight.y == 70 && eight.z == 15 && eight.w == 27);
    EXPECT(tex1D<float>(scaled, 0.5F) == 10 / 255.0F);
    EXPECT(tex1D<float>(scaled, 0.8F) == 17257 / 65535.0F);
    EXPECT(tex1D<float>(with_sign, 0) == -1 && tex1D<short>(integers, 0) == -32768);
    EXPECT(tex1D<float>(narrow, 0.75F) == 0);
  });
}

void layers_and_faces() {
  const Picture<float> lines(counting(12), {4, 0, 3}, cudaArrayLayered);
  const Picture<float> planes(counting(48), {4, 4, 3}, cudaArrayLayered);
  const Picture<float> faces(counting(96), {4, 4, 6}, cudaArrayCubemap);
  const Picture<float> cubes(counting(192), {4, 4, 12}, cudaArrayCubemap | cudaArrayLayered);
  const Picture<float> plane(counting(16), {4, 4, 0}, cudaArrayTextureGather);
  const auto a = lines.texture(), b = planes.texture(), c = faces.texture(), d = cubes.texture();
  const auto e = plane.texture();
  on_device([=] __device__ {
    EXPECT(tex1DLayered<float>(a, 1, 2) == 10);
    EXPECT(tex2DLayered<float>(b, 1, 2, 1) == 26 && tex2DLayered<float>(b, 0, 0, 9) == 33);
    EXPECT(texCubemap<float>(c, 1, -0.6F, 0.1F) == 14 &&
           texCubemap<float>(c, 0.6F, -2, 1.2F) == 51);
    EXPECT(texCubemapLayered<float>(d, 0.6F, 0.1F, -1, 1) == 181);
    float4 around;
    tex2Dgather(&around, e, 1, 1);
    EXPECT(around.x == 5 && around.y == 6 && around.z == 2 && around.w == 1);
  });
}

void plain_memory() {
  const Array<int> numbers(64, 0, 1);
  cudaResourceDesc resource = {cudaResourceTypeLinear};
  resource.res.linear = {numbers.data(), cudaCreateChannelDesc<int2>(), 40};
  const cudaTextureDesc options = {};
  cudaTextureObject_t linear = 0, pitched = 0;
  cudaCreateTextureObject(&linear, &resource, &options, nullptr);
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {numbers.data(), cudaCreateChannelDesc<int>(), 5, 4, 64};
  cudaCreateTextureObject(&pitched, &resource, &options, nullptr);
  on_device([=] __device__ {
    EXPECT(tex1Dfetch<int2>(linear, 4).y == 9 && tex1Dfetch<int2>(linear, 5).y == 0);
    EXPECT(tex2D<int>(pitched, 2, 3) == 50 && tex2D<int>(pitched, 9, 1) == 20);
  });
}

__global__ void negate(cudaSurfaceObject_t surface) {
  const int x = 4 * threadIdx.x;
  surf2Dwrite(-surf2Dread<float>(surface, x, threadIdx.y), surface, x, threadIdx.y);
  surf2Dwrite(0.0F, surface, x + 16, threadIdx.y, cudaBoundaryModeZero);
}

void surfaces() {
  const Picture<float> plane(counting(12), {4, 3, 0}, cudaArraySurfaceLoadStore);
  cudaSurfaceObject_t surface = 0;
  EXPECT(cudaCreateSurfaceObject(&surface, &plane.resource) == cudaSuccess);
  negate<<<1, dim3(4, 3)>>>(surface);
  const auto texture = plane.texture();
  on_device([=] __device__ {
    EXPECT(tex2D<float>(texture, 1, 2) == -10);
    EXPECT(surf2Dread<float>(surface, 40, -1, cudaBoundaryModeClamp) == -4);
    EXPECT(surf2Dread<float>(surface, 0, 3, cudaBoundaryModeZero) == 0);
  });
  float part[2][2] = {{20, 21}, {22, 23}};
  cudaMemcpy2DToArray(plane.array, 4, 0, part, 8, 8, 2, cudaMemcpyHostToDevice);
  cudaMemcpy2DFromArray(part, 8, plane.array, 8, 1, 8, 2, cudaMemcpyDeviceToHost);
  EXPECT(part[0][0] == 23 && part[0][1] == -8 && part[1][0] == -11);
  EXPECT(cudaDestroySurfaceObject(surface) == cudaSuccess);
}

void boxes() {
  cudaPitchedPtr volume;
  EXPECT(cudaMalloc3D(&volume, make_cudaExtent(20, 4, 3)) == cudaSuccess);
  EXPECT(volume.pitch >= 20 && volume.xsize == 20 && volume.ysize == 4);
  cudaMemset3D(volume, 0, {20, 4, 3});
  std::vector<float> host = counting(60);
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = {host.data(), 12, 3, 3};
  copy.srcPos = make_cudaPos(4, 1, 0);
  copy.dstPtr = volume;
  copy.dstPos = {8, 2, 1};
  copy.extent = {8, 2, 2};
  copy.kind = cudaMemcpyHostToDevice;
  EXPECT(cudaMemcpy3D(&copy) == cudaSuccess);
  copy = {nullptr, {}, volume, nullptr, {}, {host.data(), 20, 5, 4}, {20, 4, 3}, cudaMemcpyDefault};
  EXPECT(cudaMemcpy3DAsync(&copy) == cudaSuccess);
  cudaDeviceSynchronize();
  EXPECT(host[20 + 10 + 2] == 5 && host[40 + 15 + 3] == 18);
  EXPECT(std::accumulate(host.begin(), host.end(), 0.0F) == 92);
  cudaFree(volume.ptr);
}

int main() {
  address_modes();
  filtering();
  layers_and_faces();
  plain_memory();
  surfaces();
  boxes();
  return finish();
}
