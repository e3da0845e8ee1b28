// Matrix products for the stand-ins. Each sum is formed in double and in order. The product of two
// floats is exact there, so the results do not depend on the processor or on the number of cores.
#include <sched.h>

#include <cstring>
#include <numbers>
#include <thread>

#include "gpulab_sim/half/formats.hpp"
#include "gpulab_sim/libraries/product.hpp"
#include "hooks/host_access.hpp"

#include "device.hpp"

namespace sim::products {
namespace {

using gpulab_sim::abi::Activation, gpulab_sim::abi::Format, gpulab_sim::abi::Operand,
    gpulab_sim::abi::Product;

// A tile's sums fit the registers. A strip of columns is one core's task, and a step along the
// depth of that strip fits its cache.
constexpr long long tile_rows = 8;
constexpr long long tile_columns = 6;
constexpr long long strip_columns = 16 * tile_columns;
constexpr long long depth_step = 256;

long long pieces(long long count, long long piece) { return (count + piece - 1) / piece; }

Address element(const Operand& matrix, long long row, long long column) {
  return address_of(matrix.data) +
         (row * matrix.row_step + column * matrix.column_step) * matrix.element_bytes();
}

Operand transposed(Operand matrix) {
  std::swap(matrix.row_step, matrix.column_step);
  return matrix;
}

/// A sound column is one access. A faulty one goes by elements, so that the finding names one.
void check(const Operand& matrix, long long rows, long long columns, Access access,
           Address caller) {
  if (matrix.row_step > 1) return check(transposed(matrix), columns, rows, access, caller);
  const std::size_t size = matrix.element_bytes();
  for (long long column = 0; column < columns; ++column) {
    const Address first = element(matrix, 0, column);
    const Allocation* home = device.arena.find(first);
    const bool is_sound = home != nullptr && !home->freed &&
                          home->holds(home->offset_of(first), rows * size) &&
                          (!device.settings.checks || access == Access::Write ||
                           home->written.contains(home->offset_of(first), rows * size));
    const long long step = is_sound ? rows : 1;
    for (long long row = 0; row < rows; row += step)
      host_access({element(matrix, row, column), step * size, access}, caller);
  }
}

Format format_of(const Operand& matrix) {
  return matrix.type == CUDA_R_16F ? Format::Half : Format::BFloat16;
}

[[gnu::always_inline]] inline double load(const Operand& matrix, long long row, long long column) {
  const Address at = element(matrix, row, column);
  if (matrix.type == CUDA_R_32F) return *pointer_to<float>(at);
  if (matrix.type == CUDA_R_64F) return *pointer_to<double>(at);
  return gpulab_sim::widen(format_of(matrix), *pointer_to<std::uint16_t>(at));
}

[[gnu::always_inline]] inline void store(const Operand& matrix, long long row, long long column,
                                         double value) {
  const Address at = element(matrix, row, column);
  if (matrix.type == CUDA_R_32F) {
    *pointer_to<float>(at) = static_cast<float>(value);
  } else if (matrix.type == CUDA_R_64F) {
    *pointer_to<double>(at) = value;
  } else {
    *pointer_to<std::uint16_t>(at) = narrow(format_of(matrix), value);
  }
}

/// The rows from `first` up to `end`, in groups of `height`, each stored column by column.
std::vector<double> pack(const Operand& matrix, long long first, long long end, long long depth,
                         long long height) {
  std::vector<double> packed(pieces(end - first, height) * height * depth);
  for (long long top = first; top < end; top += height) {
    for (long long i = 0; i < depth; ++i) {
      for (long long row = top; row < std::min(top + height, end); ++row)
        packed[(top - first) * depth + i * height + row - top] = load(matrix, row, i);
    }
  }
  return packed;
}

template <int Lanes>
[[gnu::always_inline]] inline void add_to_tile(double* sums, const double* a, const double* b,
                                               long long depth) {
  using Vector [[gnu::vector_size(8 * Lanes), gnu::aligned(8), gnu::may_alias]] = double;
  for (long long top = 0; top < tile_rows; top += 2 * Lanes) {
    Vector held[tile_columns][2];
#pragma GCC unroll 12
    for (int j = 0; j < 2 * tile_columns; ++j)
      held[j / 2][j % 2] = reinterpret_cast<Vector*>(sums + j / 2 * tile_rows + top)[j % 2];
    for (long long i = 0; i < depth; ++i) {
      const Vector* column = reinterpret_cast<const Vector*>(a + i * tile_rows + top);
#pragma GCC unroll 12
      for (int j = 0; j < 2 * tile_columns; ++j)
        held[j / 2][j % 2] += column[j % 2] * b[i * tile_columns + j / 2];
    }
#pragma GCC unroll 12
    for (int j = 0; j < 2 * tile_columns; ++j)
      reinterpret_cast<Vector*>(sums + j / 2 * tile_rows + top)[j % 2] = held[j / 2][j % 2];
  }
}

#ifdef __x86_64__
[[gnu::target("avx2,fma"), gnu::optimize("fp-contract=fast")]] void add_with_avx(double* sums,
                                                                                 const double* a,
                                                                                 const double* b,
                                                                                 long long depth) {
  add_to_tile<4>(sums, a, b, depth);
}
#endif

void add_products([[maybe_unused]] cudaDataType type, double* sums, const double* a,
                  const double* b, long long depth) {
#ifdef __x86_64__
  // Fusing would change the last digit of a product of doubles.
  if (type != CUDA_R_64F && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return add_with_avx(sums, a, b, depth);
#endif
  add_to_tile<2>(sums, a, b, depth);
}

double activate(const Product& product, long long row, long long column, double value) {
  if (product.activation == Activation::Relu) return gpulab_sim::float16::rectified(value);
  const bool forward = product.activation == Activation::Gelu;
  if (forward && product.input.data != nullptr) store(product.input, row, column, value);
  constexpr double scale = std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
  constexpr double cubic = 0.044715;
  const double x = forward ? value : load(product.input, row, column);
  const double t = std::tanh(scale * (x + cubic * x * x * x));
  return value / 2 * (1 + t + (forward ? 0 : x * (1 - t * t) * scale * (1 + 3 * cubic * x * x)));
}

void multiply_strip(const Product& product, const std::vector<double>& a, long long first) {
  const long long columns = std::min(strip_columns, product.n - first);
  const long long depth = product.k;
  const std::vector<double> b =
      pack(transposed(product.b), first, first + columns, depth, tile_columns);
  const long long width = pieces(columns, tile_columns) * tile_columns;
  std::vector<double> sums(pieces(product.m, tile_rows) * tile_rows * width);
  for (long long i = 0; i < depth; i += depth_step) {
    for (long long row = 0; row < product.m; row += tile_rows) {
      for (long long column = 0; column < columns; column += tile_columns) {
        add_products(product.a.type, &sums[row * width + column * tile_rows],
                     &a[row * depth + i * tile_rows], &b[column * depth + i * tile_columns],
                     std::min(depth_step, depth - i));
      }
    }
  }
  for (long long column = first; column < first + columns; ++column) {
    for (long long row = 0; row < product.m; ++row) {
      const long long top = row / tile_rows * tile_rows;
      double value = product.alpha * sums[top * width + (column - first) * tile_rows + row - top];
      if (product.beta != 0) value += product.beta * load(product.c, row, column);
      if (product.bias.data != nullptr) value += load(product.bias, row, 0);
      if (product.activation != Activation::None) value = activate(product, row, column, value);
      store(product.d, row, column, value);
    }
  }
}

void multiply_on_cores(const Product& product) {
  const std::vector<double> a = pack(product.a, 0, product.m, product.k, tile_rows);
  std::atomic<long long> next = 0;
  const auto work = [&] {
    for (long long first = 0; (first = next.fetch_add(strip_columns)) < product.n;)
      multiply_strip(product, a, first);
  };
  cpu_set_t cores;
  const bool is_large = product.m * product.n * product.k >= 1 << 23;
  const bool spreads =
      is_large && !device.settings.checks && sched_getaffinity(0, sizeof cores, &cores) == 0;
  std::vector<std::jthread> helpers(spreads ? std::min(CPU_COUNT(&cores), 16) - 1 : 0);
  for (std::jthread& helper : helpers) helper = std::jthread(work);
  work();
}

}  // namespace
}  // namespace sim::products

void gpulab_sim::abi::multiply(const Product& product) noexcept {
  using namespace sim;
  using products::check;
  const RuntimeLock lock(device.api_mutex);  // or another host thread could close the arrays
  const Address caller = SIM_CALLER;
  const long long m = product.m;
  const long long n = product.n;
  check(product.a, m, product.k, Access::Read, caller);
  check(product.b, product.k, n, Access::Read, caller);
  if (product.beta != 0) check(product.c, m, n, Access::Read, caller);
  if (product.bias.data != nullptr) check(product.bias, m, 1, Access::Read, caller);
  if (product.input.data != nullptr) {
    check(product.input, m, n,
          product.activation == Activation::Gelu ? Access::Write : Access::Read, caller);
  }
  check(product.d, m, n, Access::Write, caller);
  count_library_product(static_cast<double>(m * n * product.k), product.a.element_bytes());
  if (device.steps + m * n * product.k / multiply_adds_per_step > device.step_limit) {
    device.has_cut_work_short = true;
    return;
  }
  products::multiply_on_cores(product);
}
