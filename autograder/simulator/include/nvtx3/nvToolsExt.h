// NVTX marks a program's phases for a profiler. With none attached, as here, its calls do nothing.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st* nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st* nvtxStringHandle_t;
struct CUstream_st;
struct CUevent_st;

typedef enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;
typedef enum {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef struct {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  union {
    const char* ascii;
    const wchar_t* unicode;
    nvtxStringHandle_t registered;
  } message;
} nvtxEventAttributes_t;

// Each call that takes a text has a narrow and a wide form.
#define GPULAB_SIM_TEXT_CALLS(form, Text)                                                     \
  static inline void nvtxMark##form(Text) {}                                                  \
  static inline int nvtxRangePush##form(Text) { return NVTX_NO_PUSH_POP_TRACKING; }           \
  static inline nvtxRangeId_t nvtxRangeStart##form(Text) { return 0; }                        \
  static inline nvtxDomainHandle_t nvtxDomainCreate##form(Text) { return NULL; }              \
  static inline nvtxStringHandle_t nvtxDomainRegisterString##form(nvtxDomainHandle_t, Text) { \
    return NULL;                                                                              \
  }                                                                                           \
  static inline void nvtxDomainNameCategory##form(nvtxDomainHandle_t, uint32_t, Text) {}      \
  static inline void nvtxNameCategory##form(uint32_t, Text) {}                                \
  static inline void nvtxNameOsThread##form(uint32_t, Text) {}                                \
  static inline void nvtxNameCudaDevice##form(int, Text) {}                                   \
  static inline void nvtxNameCudaStream##form(struct CUstream_st*, Text) {}                   \
  static inline void nvtxNameCudaEvent##form(struct CUevent_st*, Text) {}
GPULAB_SIM_TEXT_CALLS(A, const char*)
GPULAB_SIM_TEXT_CALLS(W, const wchar_t*)
GPULAB_SIM_TEXT_CALLS(, const char*)
#undef GPULAB_SIM_TEXT_CALLS

static inline void nvtxInitialize(const void*) {}
static inline void nvtxMarkEx(const nvtxEventAttributes_t*) {}
static inline int nvtxRangePushEx(const nvtxEventAttributes_t*) {
  return NVTX_NO_PUSH_POP_TRACKING;
}
static inline int nvtxRangePop(void) { return NVTX_NO_PUSH_POP_TRACKING; }
static inline nvtxRangeId_t nvtxRangeStartEx(const nvtxEventAttributes_t*) { return 0; }
static inline void nvtxRangeEnd(nvtxRangeId_t) {}

static inline void nvtxDomainMarkEx(nvtxDomainHandle_t, const nvtxEventAttributes_t*) {}
static inline int nvtxDomainRangePushEx(nvtxDomainHandle_t, const nvtxEventAttributes_t*) {
  return NVTX_NO_PUSH_POP_TRACKING;
}
static inline int nvtxDomainRangePop(nvtxDomainHandle_t) { return NVTX_NO_PUSH_POP_TRACKING; }
static inline nvtxRangeId_t nvtxDomainRangeStartEx(nvtxDomainHandle_t,
                                                   const nvtxEventAttributes_t*) {
  return 0;
}
static inline void nvtxDomainRangeEnd(nvtxDomainHandle_t, nvtxRangeId_t) {}
static inline void nvtxDomainDestroy(nvtxDomainHandle_t) {}
