// WMMA's loads and stores, as the instructions that nvcc makes of them.
#include <fmt/core.h>

#include <cstring>

#include "execution/collectives.hpp"
#include "execution/lanes.hpp"
#include "execution/sync.hpp"
#include "hooks/device_access.hpp"
#include "tensor_cores/fragments.hpp"

#include "device.hpp"

namespace sim {
namespace {

constexpr std::size_t row_alignment = 16;
constexpr std::size_t documented_alignment = 32;
constexpr std::size_t operand_of_halves_bytes = 32;

struct MatrixTransfer {
  FragmentType type;
  char* fragment;
  Address matrix;
  std::size_t stride;  // in bytes
  bool is_column_major;
  Access access;
  bool in_shared = false;

  [[nodiscard]] const char* name() const {
    return is_read(access) ? "load_matrix_sync()" : "store_matrix_sync()";
  }
};

/// A matrix in memory is a number of rows, whichever way round it lies.
struct MatrixInMemory : FragmentLayout {
  explicit MatrixInMemory(const MatrixTransfer& transfer)
      : FragmentLayout(transfer.type),
        is_transposed(lines_are_columns != transfer.is_column_major),
        rows(is_transposed ? length : lines),
        row_bytes((is_transposed ? lines : length) * bytes) {}

  /// The row and the byte in it.
  [[nodiscard]] std::pair<int, int> place(Position at) const {
    return is_transposed ? std::pair(at.element, at.line * bytes)
                         : std::pair(at.line, at.element * bytes);
  }

  bool is_transposed;
  int rows;
  std::size_t row_bytes;
};

/// Calls `visit(lane, row, byte, size, instruction)` for each access. `by_rows` is as ldmatrix
/// does.
template <class Visit>
void for_each_access(const MatrixInMemory& matrix, bool by_rows, Visit visit) {
  if (matrix.is_transposed && matrix.bytes != 2) {  // Only 16 bits can be transposed in registers.
    return matrix.for_each_element([&](int lane, int index, FragmentLayout::Position at) {
      const auto [row, byte] = matrix.place(at);
      visit(lane, row, byte, matrix.bytes, index);
    });
  }
  const int run_bytes = matrix.run * matrix.bytes;
  for (int tile = 0; tile < matrix.tiles(); ++tile) {
    const auto [row, byte] = matrix.place(matrix.corner(tile));
    if (by_rows) {
      for (int i = 0; i < 8; ++i) visit(tile % 4 * 8 + i, row + i, byte, 4 * run_bytes, tile / 4);
    } else {
      for (int lane = 0; lane < warp_size; ++lane)
        visit(lane, row + lane / 4, byte + lane % 4 * run_bytes, run_bytes, tile);
    }
  }
}

/// Between the lanes' fragments and the rows at `first`.
template <int Bytes = 1>
void copy_elements(const Parts& parts, const MatrixInMemory& matrix, Address first,
                   std::size_t stride, bool loads) {
  if constexpr (Bytes < 8) {  // A constant size is much faster to copy.
    if (matrix.bytes > Bytes) return copy_elements<2 * Bytes>(parts, matrix, first, stride, loads);
  }
  const auto fragments = parts.each(&MatrixTransfer::fragment);
  matrix.for_each_element([=](int lane, int index, FragmentLayout::Position at) {
    const auto [row, byte] = matrix.place(at);
    char* held = fragments[lane] + index * Bytes;
    char* stored = pointer_to(first + row * stride + byte);
    std::memcpy(loads ? held : stored, loads ? stored : held, Bytes);
  });
}

void transfer_matrix(const Parts& parts) {
  const MatrixTransfer& transfer = parts.of<MatrixTransfer>(0);
  for (int lane = 1; lane < warp_size; ++lane) {
    const MatrixTransfer& other = parts.of<MatrixTransfer>(lane);
    if (other.matrix != transfer.matrix || other.stride != transfer.stride ||
        other.is_column_major != transfer.is_column_major)
      return parts.fail_for_arguments(lane);
  }
  const MatrixInMemory matrix(transfer);
  const bool loads = is_read(transfer.access);
  if (loads && !device.launch.observers.any)
    return copy_elements(parts, matrix, transfer.matrix, transfer.stride, true);
  std::array<char, 1024> staged;  // NOLINT(*-member-init)
  if (!loads) copy_elements(parts, matrix, address_of(staged.data()), matrix.row_bytes, false);
  const bool by_rows = transfer.in_shared && transfer.type.role != Role::Accumulator &&
                       (matrix.bytes == 2 || (matrix.bytes == 1 && !matrix.is_transposed));
  for_each_access(
      matrix, by_rows, [&](int lane, int row, std::size_t byte, std::size_t size, int instruction) {
        parts.access(lane, {transfer.matrix + row * transfer.stride + byte, size, transfer.access},
                     instruction, by_rows, &staged[row * matrix.row_bytes + byte]);
      });
  if (loads) copy_elements(parts, matrix, transfer.matrix, transfer.stride, true);
}

void check_alignment(const MatrixTransfer& transfer, const MatrixInMemory& matrix,
                     const Allocation& allocation, Address caller) {
  const auto finding = [&](std::string message, const char* advice, Severity severity) -> Finding {
    return {Kind::Misaligned,
            std::move(message),
            advice,
            {{site_at(caller), device.launch.describe(*current) + " makes the call"}},
            severity};
  };
  if (transfer.stride % row_alignment != 0) {
    fail_thread(
        finding(fmt::format("{} has a leading dimension of {}, which is not a multiple of {}",
                            transfer.name(), transfer.stride / matrix.bytes,
                            row_alignment / matrix.bytes),
                "The rows of a matrix must be a multiple of 16 bytes apart. Pad them, or "
                "copy the tile to a "
                "shared array whose rows are.",
                Severity::Error),
        cudaErrorMisalignedAddress);
  }
  const bool works_today = transfer.matrix % row_alignment == 0;
  // Tiles that are narrower could not lie side by side otherwise.
  if (works_today &&
      (transfer.matrix % documented_alignment == 0 || matrix.row_bytes < documented_alignment))
    return;
  if (works_today && !first_time(Kind::Misaligned, site_at(caller))) return;
  Finding misaligned = finding(
      fmt::format("{} is given a matrix at byte {} of {}, which is not aligned to 32 bytes",
                  transfer.name(), allocation.offset_of(transfer.matrix), allocation.describe()),
      "CUDA asks for 32 bytes, though today's GPUs need at most 16. Start each tile at a multiple "
      "of its size, or copy it to an aligned shared array first.",
      works_today ? Severity::Warning : Severity::Error);
  if (!works_today) fail_thread(std::move(misaligned), cudaErrorMisalignedAddress);
  report(std::move(misaligned));
}

void take_part(MatrixTransfer transfer, Address caller) {
  const Thread& thread = device_thread(transfer.name());
  const MatrixInMemory matrix(transfer);
  const Allocation* allocation =
      check_address({transfer.matrix + (thread.lane & (matrix.rows - 1)) * transfer.stride,
                     matrix.row_bytes, transfer.access});
  if (allocation == nullptr) {
    fail_thread({Kind::OutOfBounds,
                 fmt::format("{} is given a local variable", transfer.name()),
                 "A warp shares the matrix, so it must be in global or shared memory.",
                 {{site_at(caller), device.launch.describe(thread) + " makes the call"}}},
                cudaErrorIllegalAddress);
  }
  check_alignment(transfer, matrix, *allocation, caller);
  transfer.in_shared = allocation->space == Space::Shared;

  const std::size_t distinct = matrix.lane_bytes();
  const bool has_copies =
      transfer.type.element == Element::Half && transfer.type.role != Role::Accumulator;
  const std::size_t size = has_copies ? operand_of_halves_bytes : distinct;
  access_own_part({address_of(transfer.fragment), size,
                   is_read(transfer.access) ? Access::Write : Access::Read},
                  caller);
  run_collective({transfer.name(), transfer_matrix, &transfer, true}, caller);
  for (std::size_t copy = distinct; copy < size; copy += distinct)
    std::memcpy(transfer.fragment + copy, transfer.fragment, distinct);
}

}  // namespace
}  // namespace sim

namespace gpulab_sim::abi {

void load_fragment(FragmentType type, void* fragment, const void* matrix, unsigned stride,
                   bool is_column_major) noexcept {
  using namespace sim;
  take_part({type, static_cast<char*>(fragment), address_of(matrix),
             std::size_t{stride} * bytes_of(type.element), is_column_major, Access::Read},
            SIM_CALLER);
}

void store_fragment(FragmentType type, const void* fragment, void* matrix, unsigned stride,
                    bool is_column_major) noexcept {
  using namespace sim;
  take_part({type, pointer_to(address_of(fragment)), address_of(matrix),
             std::size_t{stride} * bytes_of(type.element), is_column_major, Access::Write},
            SIM_CALLER);
}

}  // namespace gpulab_sim::abi
