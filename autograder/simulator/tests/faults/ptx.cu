// Faults in inline PTX and WMMA.
// clang-format off
#include <mma.h>

#include "cases.cuh"

using namespace nvcuda::wmma;
using Sum = fragment<accumulator, 16, 16, 16, float>;

__global__ void store_tile(float* out, int step, int stride, int lanes) {
  Sum sum;
  fill_fragment(sum, 1);
  if (threadIdx.x >= lanes) return;
  if (step == 0) store_matrix_sync(out, sum, stride, mem_row_major);  // FAULT stride: misaligned "leading dimension of 17"
  if (step == 1) store_matrix_sync(out + 1, sum, stride, mem_row_major);  // FAULT pointer: misaligned "byte 4 of"
  if (step == 2) store_matrix_sync(out + 4, sum, stride, mem_row_major);  // FAULT barely: misaligned warning "byte 16 of"
  if (step == 3) store_matrix_sync(out, sum, stride, mem_row_major);  // FAULT returned: warp-mask "only 20"
  if (step == 4) store_matrix_sync(out + threadIdx.x * 8, sum, stride, mem_row_major);  // FAULT by_thread: warp-mask "different arguments"
  if (step == 5) store_matrix_sync(out, sum, stride, mem_row_major);  // FAULT overrun: out-of-bounds
}
void store(int step, int stride, int lanes = 32) { const Array<float> out(512); store_tile<<<1, 32>>>(out.data(), step, stride, lanes); }
CASE(stride) { store(0, 17); }
CASE(pointer) { store(1, 16); }
CASE(barely) { store(2, 16); }
CASE(returned) { store(3, 16, 20); }
CASE(by_thread) { store(4, 16); }
CASE(overrun) { store(5, 40); }

__global__ void forgets_to_fill(float* out) {
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, row_major> b;
  Sum sum;
  fill_fragment(a, 1);
  fill_fragment(b, 1);
  mma_sync(sum, a, b, sum);  // FAULT unfilled: uninitialized-read "`sum`"
  store_matrix_sync(out, sum, 16, mem_row_major);
}
CASE(unfilled) { const Array<float> out(256); forgets_to_fill<<<1, 32>>>(out.data()); }

__global__ void load_rows(const int* in, unsigned* out, int step) {
  __shared__ __align__(16) int tile[64][4];
  const unsigned first = __cvta_generic_to_shared(tile);
  const unsigned own = first + threadIdx.x * 16;
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16; cp.async.commit_group;" ::"r"(own), "l"(in));
  if (step != 0) asm volatile("cp.async.wait_group 0;");
  if (step != 1) __syncthreads();
  unsigned& x = out[threadIdx.x];
  if (step == 0) asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(x) : "r"(own));  // FAULT no_wait: race "before that copy is waited for"
  if (step == 1) asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(x) : "r"(first));  // FAULT no_barrier: race "`tile`"
  if (step == 2) asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1+8];" : "=r"(x) : "r"(own));  // FAULT row: misaligned "16-byte"
  if (step == 3 && threadIdx.x < 8) asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(x) : "r"(own));  // FAULT branch: warp-mask "only 8"
  if (step == 4) asm volatile("ld.shared.u32 %0, [%1];" : "=r"(x) : "r"(threadIdx.x * 4));  // FAULT offset: out-of-bounds "__cvta_generic_to_shared"
  if (step == 5) asm volatile("ld.shared.u32 %0, [%1+16];" : "=r"(x) : "r"(own));  // FAULT beyond: out-of-bounds "`tile`"
  if (step == 6) asm volatile("bar.sync 1, 96;");  // FAULT too_few: deadlock "thread count"
  if (step == 7) asm volatile("barrier.cluster.arrive;");  // FAULT refused: unsupported "`barrier.cluster.arrive`"
  if (step == 8) asm volatile("add.u32 %0, %1, %2;" : "=r"(x) : "r"(own));  // FAULT operand: unsupported "an operand it lacks"
  if (step == 9) asm volatile("mov.u32 %0, %%laneid" : "=r"(x));  // FAULT semicolon: unsupported "without its `;`"
  __syncthreads();
}
void load(int step) { const Array<int> in(4); const Array<unsigned> out(64); load_rows<<<1, 64>>>(in.data(), out.data(), step); }
CASE(no_wait) { load(0); }
CASE(no_barrier) { load(1); }
CASE(row) { load(2); }
CASE(branch) { load(3); }
CASE(offset) { load(4); }
CASE(beyond) { load(5); }
CASE(too_few) { load(6); }
CASE(refused) { load(7); }
CASE(operand) { load(8); }
CASE(semicolon) { load(9); }
