#!/usr/bin/env bash
# Usage: editor.sh ROOT GPULAB BUILD_FOLDER
# Fails if clangd sees an error in correct code, or misses one in wrong code. It looks at a clone,
# and at a workspace, which is made from a handout.
set -euo pipefail
root=$1 gpulab=$2 build=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Usage: errors_in FILE [OPTION]...
errors_in() {
  clangd --check="$1" --check-lines=1 "${@:2}" 2>&1 | tee "$work/log" | grep '^E\[' || true
  grep -q 'All checks completed' "$work/log" || cat "$work/log"
}

expect_no_error() {
  local errors
  errors=$(errors_in "$@")
  [[ -z $errors ]] || { printf '%s\n%s\n' "$1" "$errors" && exit 1; }
}

# Usage: expect_error FILE OLD NEW WORDS
expect_error() {
  sed "s/$2/$3/" "$1" >"${1%/*}/changed.cu"
  errors_in "${1%/*}/changed.cu" | grep "$4" || { echo "$1: no error for $3" && exit 1; }
}

expect_no_error "$root/labs/01-vector-ops/multiply.cu"
expect_no_error "$root/solutions/01-vector-ops/multiply.cu" --compile-commands-dir="$build"

"$gpulab" init "$work/my labs" >/dev/null
cd "$work/my labs"
for folder in common/include common/*/include; do
  grep -qx -- "-I../../$folder" autograder/editor/compile_flags.txt ||
    { echo "add $folder to autograder/editor/compile_flags.txt" && exit 1; }
done

# Nothing is built yet.
for task in 01-vector-ops/multiply.cu 03-reductions/sum_shuffle.cu 08-libraries/group_means.cu \
  09-openmp-amdahl/analysis.cpp 19-tensor-cores/gemm_wmma.cu; do
  cp "$root/solutions/$task" "labs/$task"
  expect_no_error "labs/$task"
done
expect_error labs/01-vector-ops/multiply.cu threadIdx threadIdX "undeclared identifier 'threadIdX'"
expect_error labs/01-vector-ops/multiply.cu '__global__ ' '' 'non-global function'
expect_error labs/01-vector-ops/multiply.cu '>>>(a, ' '>>>(' 'multiply_kernel\|too few arguments'

# Some headers, such as <cuda.h>, are written into the build folder.
ln -s "$build" build
cp "$root/solutions/19-tensor-cores/gemm_hopper.cu" labs/19-tensor-cores/
expect_no_error labs/19-tensor-cores/gemm_hopper.cu
cat >own.cu <<'END'
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_fp16.h>
#include <optional>

namespace cg = cooperative_groups;

__device__ float twice(float x) {
  asm("add.f32 %0, %0, %1;" : "+f"(x) : "f"(x));
  return x;
}

__global__ void __launch_bounds__(32) sum(const half* in, float* out) {
  extern __shared__ float tile[];
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  tile[threadIdx.x] = cg::reduce(warp, twice(__half2float(*in)), cg::plus<float>());
  atomicAdd(out, tile[threadIdx.x]);
  delete new int;
}

int main() { sum<<<1, dim3(32), 128, cudaStream_t{}>>>(nullptr, nullptr); }
END
expect_no_error own.cu
