// cuBLAS with the course's manners: statuses become exceptions, and handles destroy themselves.
#pragma once

#include <cublas_v2.h>

#include <stdexcept>
#include <string>

#include "gpulab/owned.hpp"
#include "gpulab/source_line.hpp"

namespace gpulab {

/// Wrap every cuBLAS call in this. It throws an error that names your file and line.
inline void check(cublasStatus_t status, SourceLine where = SourceLine::here()) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  throw std::runtime_error(std::string(where.file) + ":" + std::to_string(where.line) + ": " +
                           cublasGetStatusString(status) + " (" + cublasGetStatusName(status) +
                           ")");
}

/// Making one allocates and loads code, so make it once and pass it around.
struct CublasHandle : Owned<cublasHandle_t, cublasDestroy> {
  explicit CublasHandle(SourceLine where = SourceLine::here()) {
    check(cublasCreate(put()), where);
  }
};

}  // namespace gpulab
