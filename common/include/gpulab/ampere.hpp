// PTX for tensor cores and asynchronous copies, one function for each instruction. They need
// compute capability 8.0. Lecture 19 draws which lane holds which element.
#pragma once

#include <cuda_fp16.h>

namespace gpulab::ptx {

/// PTX names a place in shared memory by 32 bits.
__device__ inline unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

/// A warp loads four 8 x 8 matrices. Lanes 8i to 8i + 7 each point to one row of matrix i: 16
/// aligned bytes of shared memory. Every lane gets two neighbours in a row of matrix i in part[i].
__device__ inline void ldmatrix_x4(unsigned (&part)[4], const half* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(part[0]), "=r"(part[1]), "=r"(part[2]), "=r"(part[3])
               : "r"(shared_address(row))
               : "memory");
}

/// The same, but every lane gets two neighbours in a column.
__device__ inline void ldmatrix_x4_trans(unsigned (&part)[4], const half* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(part[0]), "=r"(part[1]), "=r"(part[2]), "=r"(part[3])
               : "r"(shared_address(row))
               : "memory");
}

/// A warp adds the product of a 16 x 16 matrix and a 16 x 8 matrix to 16 x 8 sums.
__device__ inline void mma_m16n8k16(float (&sums)[4], const unsigned (&a)[4], unsigned b0,
                                    unsigned b1) {
  asm volatile(
      "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

/// Starts a copy of 16 aligned bytes from global to shared memory. If `inside` is false, it reads
/// nothing and writes zeros.
__device__ inline void cp_async_16(void* to, const void* from, bool inside) {
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
               :
               : "r"(shared_address(to)), "l"(from), "r"(inside ? 16 : 0)
               : "memory");
}

/// Makes a group of the copies that this thread has started since its last group. It may be empty.
__device__ inline void cp_async_commit_group() {
  asm volatile("cp.async.commit_group;" ::: "memory");
}

/// Waits for all of this thread's groups but the `newest` ones.
template <int newest>
__device__ inline void cp_async_wait_group() {
  asm volatile("cp.async.wait_group %0;" : : "n"(newest) : "memory");
}

}  // namespace gpulab::ptx
