// CUDA's error codes.
#pragma once

// Name, value and message of each error.
#define GPULAB_SIM_ERRORS(X)                                                                       \
  X(cudaSuccess, 0, "no error")                                                                    \
  X(cudaErrorInvalidValue, 1, "invalid argument")                                                  \
  X(cudaErrorMemoryAllocation, 2, "out of memory")                                                 \
  X(cudaErrorInitializationError, 3, "initialization error")                                       \
  X(cudaErrorCudartUnloading, 4, "driver shutting down")                                           \
  X(cudaErrorInvalidConfiguration, 9, "invalid configuration argument")                            \
  X(cudaErrorInvalidPitchValue, 12, "invalid pitch argument")                                      \
  X(cudaErrorInvalidSymbol, 13, "invalid device symbol")                                           \
  X(cudaErrorInvalidHostPointer, 16, "invalid host pointer")                                       \
  X(cudaErrorInvalidDevicePointer, 17, "invalid device pointer")                                   \
  X(cudaErrorInvalidTexture, 18, "invalid texture reference")                                      \
  X(cudaErrorInvalidTextureBinding, 19, "texture is not bound to a pointer")                       \
  X(cudaErrorInvalidChannelDescriptor, 20, "invalid channel descriptor")                           \
  X(cudaErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy")                      \
  X(cudaErrorTextureFetchFailed, 23, "fetch from texture failed")                                  \
  X(cudaErrorTextureNotBound, 24, "cannot fetch from a texture that is not bound")                 \
  X(cudaErrorInvalidFilterSetting, 26, "linear filtering not supported for non-float type")        \
  X(cudaErrorInvalidNormSetting, 27, "read as normalized float not supported for data type")       \
  X(cudaErrorNotYetImplemented, 31, "feature not yet implemented")                                 \
  X(cudaErrorStubLibrary, 34, "CUDA driver is a stub library")                                     \
  X(cudaErrorInsufficientDriver, 35,                                                               \
    "CUDA driver version is insufficient for CUDA runtime version")                                \
  X(cudaErrorInvalidSurface, 37, "invalid surface reference")                                      \
  X(cudaErrorDuplicateTextureName, 44, "duplicate texture looked up by string name")               \
  X(cudaErrorDevicesUnavailable, 46, "CUDA-capable device(s) is/are busy or unavailable")          \
  X(cudaErrorMissingConfiguration, 52, "__global__ function call is not configured")               \
  X(cudaErrorPriorLaunchFailure, 53, "unspecified launch failure in prior launch")                 \
  X(cudaErrorInvalidDeviceFunction, 98, "invalid device function")                                 \
  X(cudaErrorNoDevice, 100, "no CUDA-capable device is detected")                                  \
  X(cudaErrorInvalidDevice, 101, "invalid device ordinal")                                         \
  X(cudaErrorInvalidKernelImage, 200, "device kernel image is invalid")                            \
  X(cudaErrorNoKernelImageForDevice, 209,                                                          \
    "no kernel image is available for execution on the device")                                    \
  X(cudaErrorECCUncorrectable, 214, "uncorrectable ECC error encountered")                         \
  X(cudaErrorUnsupportedLimit, 215, "limit is not supported on this architecture")                 \
  X(cudaErrorDeviceAlreadyInUse, 216,                                                              \
    "exclusive-thread device already in use by a different thread")                                \
  X(cudaErrorPeerAccessUnsupported, 217, "peer access is not supported between these two devices") \
  X(cudaErrorInvalidPtx, 218, "a PTX JIT compilation failed")                                      \
  X(cudaErrorUnsupportedPtxVersion, 222,                                                           \
    "the provided PTX was compiled with an unsupported toolchain.")                                \
  X(cudaErrorSharedObjectSymbolNotFound, 302, "shared object symbol not found")                    \
  X(cudaErrorOperatingSystem, 304, "OS call failed or operation not supported on this OS")         \
  X(cudaErrorInvalidResourceHandle, 400, "invalid resource handle")                                \
  X(cudaErrorIllegalState, 401, "the operation cannot be performed in the present state")          \
  X(cudaErrorSymbolNotFound, 500, "named symbol not found")                                        \
  X(cudaErrorNotReady, 600, "device not ready")                                                    \
  X(cudaErrorIllegalAddress, 700, "an illegal memory access was encountered")                      \
  X(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch")                 \
  X(cudaErrorLaunchTimeout, 702, "the launch timed out and was terminated")                        \
  X(cudaErrorPeerAccessAlreadyEnabled, 704, "peer access is already enabled")                      \
  X(cudaErrorPeerAccessNotEnabled, 705, "peer access has not been enabled")                        \
  X(cudaErrorSetOnActiveProcess, 708, "cannot set while device is active in this process")         \
  X(cudaErrorAssert, 710, "device-side assert triggered")                                          \
  X(cudaErrorTooManyPeers, 711, "peer mapping resources exhausted")                                \
  X(cudaErrorHostMemoryAlreadyRegistered, 712,                                                     \
    "part or all of the requested memory range is already mapped")                                 \
  X(cudaErrorHostMemoryNotRegistered, 713,                                                         \
    "pointer does not correspond to a registered memory region")                                   \
  X(cudaErrorHardwareStackError, 714, "hardware stack error")                                      \
  X(cudaErrorIllegalInstruction, 715, "an illegal instruction was encountered")                    \
  X(cudaErrorMisalignedAddress, 716, "misaligned address")                                         \
  X(cudaErrorInvalidAddressSpace, 717, "operation not supported on global/shared address space")   \
  X(cudaErrorInvalidPc, 718, "invalid program counter")                                            \
  X(cudaErrorLaunchFailure, 719, "unspecified launch failure")                                     \
  X(cudaErrorCooperativeLaunchTooLarge, 720, "too many blocks in cooperative launch")              \
  X(cudaErrorNotPermitted, 800, "operation not permitted")                                         \
  X(cudaErrorNotSupported, 801, "operation not supported")                                         \
  X(cudaErrorSystemDriverMismatch, 803,                                                            \
    "system has unsupported display driver / cuda driver combination")                             \
  X(cudaErrorStreamCaptureUnsupported, 900, "operation not permitted when stream is capturing")    \
  X(cudaErrorStreamCaptureInvalidated, 901,                                                        \
    "operation failed due to a previous error during capture")                                     \
  X(cudaErrorStreamCaptureMerge, 902,                                                              \
    "operation would result in a merge of separate capture sequences")                             \
  X(cudaErrorStreamCaptureUnmatched, 903, "capture was not ended in the same stream as it began")  \
  X(cudaErrorStreamCaptureUnjoined, 904, "capturing stream has unjoined work")                     \
  X(cudaErrorStreamCaptureIsolation, 905,                                                          \
    "dependency created on uncaptured work in another stream")                                     \
  X(cudaErrorStreamCaptureImplicit, 906,                                                           \
    "operation would make the legacy stream depend on a capturing blocking stream")                \
  X(cudaErrorCapturedEvent, 907,                                                                   \
    "operation not permitted on an event last recorded in a capturing stream")                     \
  X(cudaErrorStreamCaptureWrongThread, 908,                                                        \
    "attempt to terminate a thread-local capture sequence from another thread")                    \
  X(cudaErrorTimeout, 909, "wait operation timed out")                                             \
  X(cudaErrorGraphExecUpdateFailure, 910,                                                          \
    "the graph update was not performed because it included changes which violated constraints "   \
    "specific to instantiated graph update")                                                       \
  X(cudaErrorUnknown, 999, "unknown error")

// Name and value of each error that cannot happen here. Programs may still compare with them.
#define GPULAB_SIM_OTHER_ERRORS(X)                \
  X(cudaErrorProfilerDisabled, 5)                 \
  X(cudaErrorProfilerNotInitialized, 6)           \
  X(cudaErrorProfilerAlreadyStarted, 7)           \
  X(cudaErrorProfilerAlreadyStopped, 8)           \
  X(cudaErrorAddressOfConstant, 22)               \
  X(cudaErrorSynchronizationError, 25)            \
  X(cudaErrorMixedDeviceExecution, 28)            \
  X(cudaErrorMemoryValueTooLarge, 32)             \
  X(cudaErrorCallRequiresNewerDriver, 36)         \
  X(cudaErrorDuplicateVariableName, 43)           \
  X(cudaErrorDuplicateSurfaceName, 45)            \
  X(cudaErrorIncompatibleDriverContext, 49)       \
  X(cudaErrorLaunchMaxDepthExceeded, 65)          \
  X(cudaErrorLaunchFileScopedTex, 66)             \
  X(cudaErrorLaunchFileScopedSurf, 67)            \
  X(cudaErrorSyncDepthExceeded, 68)               \
  X(cudaErrorLaunchPendingCountExceeded, 69)      \
  X(cudaErrorDeviceNotLicensed, 102)              \
  X(cudaErrorSoftwareValidityNotEstablished, 103) \
  X(cudaErrorStartupFailure, 127)                 \
  X(cudaErrorDeviceUninitialized, 201)            \
  X(cudaErrorMapBufferObjectFailed, 205)          \
  X(cudaErrorUnmapBufferObjectFailed, 206)        \
  X(cudaErrorArrayIsMapped, 207)                  \
  X(cudaErrorAlreadyMapped, 208)                  \
  X(cudaErrorAlreadyAcquired, 210)                \
  X(cudaErrorNotMapped, 211)                      \
  X(cudaErrorNotMappedAsArray, 212)               \
  X(cudaErrorNotMappedAsPointer, 213)             \
  X(cudaErrorInvalidGraphicsContext, 219)         \
  X(cudaErrorNvlinkUncorrectable, 220)            \
  X(cudaErrorJitCompilerNotFound, 221)            \
  X(cudaErrorJitCompilationDisabled, 223)         \
  X(cudaErrorUnsupportedExecAffinity, 224)        \
  X(cudaErrorUnsupportedDevSideSync, 225)         \
  X(cudaErrorContained, 226)                      \
  X(cudaErrorInvalidSource, 300)                  \
  X(cudaErrorFileNotFound, 301)                   \
  X(cudaErrorSharedObjectInitFailed, 303)         \
  X(cudaErrorLossyQuery, 402)                     \
  X(cudaErrorLaunchIncompatibleTexturing, 703)    \
  X(cudaErrorContextIsDestroyed, 709)             \
  X(cudaErrorTensorMemoryLeak, 721)               \
  X(cudaErrorSystemNotReady, 802)                 \
  X(cudaErrorCompatNotSupportedOnDevice, 804)     \
  X(cudaErrorMpsConnectionFailed, 805)            \
  X(cudaErrorMpsRpcFailure, 806)                  \
  X(cudaErrorMpsServerNotReady, 807)              \
  X(cudaErrorMpsMaxClientsReached, 808)           \
  X(cudaErrorMpsMaxConnectionsReached, 809)       \
  X(cudaErrorMpsClientTerminated, 810)            \
  X(cudaErrorCdpNotSupported, 811)                \
  X(cudaErrorCdpVersionMismatch, 812)             \
  X(cudaErrorExternalDevice, 911)                 \
  X(cudaErrorInvalidClusterSize, 912)             \
  X(cudaErrorFunctionNotLoaded, 913)              \
  X(cudaErrorInvalidResourceType, 914)            \
  X(cudaErrorInvalidResourceConfiguration, 915)   \
  X(cudaErrorApiFailureBase, 10000)

enum cudaError {
#define GPULAB_SIM_ENUMERATOR(name, value, ...) name = (value),
  GPULAB_SIM_ERRORS(GPULAB_SIM_ENUMERATOR) GPULAB_SIM_OTHER_ERRORS(GPULAB_SIM_ENUMERATOR)
#undef GPULAB_SIM_ENUMERATOR
};
using cudaError_t = cudaError;
