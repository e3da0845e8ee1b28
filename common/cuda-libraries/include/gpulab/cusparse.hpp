// cuSPARSE with the course's manners: statuses become exceptions, and handles and descriptors
// destroy themselves.
#pragma once

#include <cusparse.h>

#include <stdexcept>
#include <string>

#include "gpulab/owned.hpp"
#include "gpulab/source_line.hpp"

namespace gpulab {

/// Wrap every cuSPARSE call in this. It throws an error that names your file and line.
inline void check(cusparseStatus_t status, SourceLine where = SourceLine::here()) {
  if (status == CUSPARSE_STATUS_SUCCESS) return;
  throw std::runtime_error(std::string(where.file) + ":" + std::to_string(where.line) + ": " +
                           cusparseGetErrorString(status) + " (" + cusparseGetErrorName(status) +
                           ")");
}

/// Making one allocates and loads code, so make it once and pass it around.
struct CusparseHandle : Owned<cusparseHandle_t, cusparseDestroy> {
  explicit CusparseHandle(SourceLine where = SourceLine::here()) {
    check(cusparseCreate(put()), where);
  }
};

// Descriptors say where your arrays are, and copy nothing. Each is filled by the functions named.
using MatrixDescriptor =
    Owned<cusparseConstSpMatDescr_t, cusparseDestroySpMat>;  // CreateConstCsr, Coo
using InputDescriptor = Owned<cusparseConstDnVecDescr_t, cusparseDestroyDnVec>;  // CreateConstDnVec
using OutputDescriptor = Owned<cusparseDnVecDescr_t, cusparseDestroyDnVec>;      // CreateDnVec

}  // namespace gpulab
