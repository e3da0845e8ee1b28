// Enough of libcuda.so.1 to be asked about a GPU. MOCK_GPU holds its compute capability and the
// driver's CUDA version, as in "7 5 13000"; without it the driver finds no device. A fourth
// number gives it that many, each of another kind.
#include <cstdio>
#include <cstdlib>

namespace {

int major = 0;
int minor = 0;
int version = 0;
int count = 1;

}  // namespace

extern "C" {

int cuInit(unsigned) {
  constexpr int no_device = 100;
  const char* gpu = std::getenv("MOCK_GPU");
  return gpu != nullptr && std::sscanf(gpu, "%d %d %d %d", &major, &minor, &version, &count) >= 3
             ? 0
             : no_device;
}

int cuDeviceGet(int* device, int ordinal) {
  constexpr int invalid_device = 101;
  *device = ordinal;
  return ordinal < count ? 0 : invalid_device;
}

int cuDeviceGetName(char* name, int size, int device) {
  std::snprintf(name, size, device == 0 ? "Mock GPU" : "Mock GPU %d", device);
  return 0;
}

int cuDeviceGetUuid(char* id, int device) { return std::snprintf(id, 16, "mock %d", device) < 0; }
int cuDeviceGetUuid_v2(char* id, int device) { return cuDeviceGetUuid(id, device); }

int cuDeviceGetAttribute(int* value, int attribute, int) {
  *value = attribute == 75 ? major : minor;
  return 0;
}

int cuDriverGetVersion(int* value) {
  *value = version;
  return 0;
}
}
