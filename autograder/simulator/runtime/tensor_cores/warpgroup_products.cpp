#include "tensor_cores/warpgroup_products.hpp"

#include <cmath>

#include "execution/lanes.hpp"
#include "execution/warpgroups.hpp"
#include "gpulab_sim/half/formats.hpp"
#include "memory/tensor_map.hpp"
#include "observers/async_races.hpp"
#include "observers/overlap.hpp"
#include "tensor_cores/arithmetic.hpp"

#include "device.hpp"

namespace sim {
namespace {

constexpr int product_rows = 64;
constexpr int product_depth = 16;
constexpr int rows_per_warp = 16;
constexpr int columns_per_step = 32;  // as many as add_product() has room for
constexpr int core_side = 8;          // of a core matrix, whose rows are chunks
constexpr auto gpu_nan = std::bit_cast<float>(0x7fffffff);

/// The rows of A, or the columns of B.
using Lines = std::array<std::array<float, product_depth>, widest_product>;

float element_value(Element element, std::uint16_t bits) {
  using gpulab_sim::abi::Format;
  return gpulab_sim::widen(element == Element::Half ? Format::Half : Format::BFloat16, bits);
}

/// Of the chunk that starts with element k of a line, before the swizzle.
unsigned chunk_offset(const SharedMatrix& matrix, unsigned line, unsigned k) {
  const unsigned width = matrix.swizzle_width;
  const unsigned in_core = (matrix.is_transposed ? k : line) % core_side * width;
  if (width == chunk_bytes)
    return line / core_side * matrix.stride_offset + k / core_side * matrix.leading_offset +
           in_core;
  if (!matrix.is_transposed) return line / core_side * matrix.stride_offset + in_core + 2 * k;
  return 2 * line / width * matrix.leading_offset + k / core_side * matrix.stride_offset + in_core +
         2 * line % width;
}

void read_lines(AsyncOperation& operation, const SharedMatrix& matrix, Element element, int count,
                Lines& lines) {
  const bool across = matrix.is_transposed;
  for (int line = 0; line < count; line += across ? core_side : 1) {
    for (int k = 0; k < product_depth; k += across ? 1 : core_side) {
      const auto* chunk = reinterpret_cast<const std::uint16_t*>(operation.use_chunk(swizzled(
          matrix.start + chunk_offset(matrix, line, k), matrix.swizzle_width, matrix.base_offset)));
      for (int i = 0; i < core_side; ++i)
        (across ? lines[line + i][k] : lines[line][k + i]) = element_value(element, chunk[i]);
    }
  }
}

WarpgroupPart& part_of(const Warpgroup& group, int thread) {
  return *static_cast<WarpgroupPart*>(group.parts[thread]);
}

/// Each warp has 16 rows of A and of the sums, laid out as for mma.sync.
void multiply_rows(const Warpgroup& group, int warp, const Lines& rows, const Lines& columns) {
  const WarpgroupPart& first = part_of(group, 0);
  const auto part = [&](int lane) -> auto& { return part_of(group, warp * warp_size + lane); };
  Factor a;             // NOLINT(*-member-init)
  Factor b;             // NOLINT(*-member-init)
  Square<double> sums;  // NOLINT(*-member-init)
  FragmentLayout({Role::A, first.element, rows_per_warp, core_side, product_depth})
      .for_each_element([&](int lane, int index, FragmentLayout::Position at) {
        const float value = first.a.start != 0
                                ? rows[warp * rows_per_warp + at.line][at.element]
                                : element_value(first.element, part(lane).a_fragment[index]);
        a.values[at.line][at.element] = first.negates ? -value : value;
      });
  for (int left = 0; left < first.n; left += columns_per_step) {
    const auto n = static_cast<std::uint8_t>(std::min(columns_per_step, first.n - left));
    const auto for_each_sum = [&](auto visit) {
      for (int lane = 0; lane < warp_size; ++lane) {
        float* held = &part(lane).sums[left / 2];
        for (int i = 0; i < n / 2; ++i)
          visit(held[i], sums[lane / 4 + i / 2 % 2 * 8][i / 4 * 8 + lane % 4 * 2 + i % 2]);
      }
    };
    for (int column = 0; column < n; ++column) {
      for (int k = 0; k < product_depth; ++k) b.values[k][column] = columns[left + column][k];
    }
    for_each_sum([](float held, double& sum) { sum = held; });
    add_product({rows_per_warp, n, product_depth, Element::Float, first.element, first.element,
                 Element::Float, false},
                product_depth, a, b, sums);
    for_each_sum([](float& held, double sum) {
      held = std::isnan(sum) ? gpu_nan : static_cast<float>(sum);
    });
  }
}

void multiply_for_all(Warpgroup& group, std::span<Thread> threads) {
  const WarpgroupPart& first = part_of(group, 0);
  const Address caller = current->sync.caller;
  for (int i = 1; i < warpgroup_size; ++i) {
    if (part_of(group, i).a == first.a && part_of(group, i).b == first.b) continue;
    fail_thread({Kind::WarpMask,
                 "the threads of a warpgroup give wgmma.mma_async different descriptors",
                 "A descriptor is for the whole matrix, and each warp finds its own 16 rows of A. "
                 "Compute it from the warpgroup's number, not from the warp's or the thread's.",
                 {{site_at(caller), device.launch.describe(threads[i]) + " differs from " +
                                        device.launch.describe(threads[0])}}},
                cudaErrorIllegalInstruction);
  }
  if (!group.products.open)
    group.past_products.push_back(group.products.running(AsyncKind::Product));
  AsyncOperation operation(group.products.open, threads, caller);
  Lines rows;     // NOLINT(*-member-init)
  Lines columns;  // NOLINT(*-member-init)
  if (first.a.start != 0) read_lines(operation, first.a, first.element, product_rows, rows);
  read_lines(operation, first.b, first.element, first.n, columns);
  for (int warp = 0; warp < product_rows / rows_per_warp; ++warp)
    multiply_rows(group, warp, rows, columns);
  for (int i = 0; i < warpgroup_size; ++i) part_of(group, i).started = operation.access();
}

}  // namespace

void multiply_in_warpgroup(WarpgroupPart& part, Address caller) {
  const int share = product_rows * part.n * product_depth / warpgroup_size;
  count_product(caller, share);
  time_product(site_at(caller), share, 1, true);
  run_in_warpgroup("wgmma.mma_async", caller, multiply_for_all, &part);
}

}  // namespace sim
