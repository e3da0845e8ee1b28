// mma.sync, and the instructions that move its 8 x 8 matrices of 16-bit elements.
#include <cstdio>
#include <cstring>

#include "execution/collectives.hpp"
#include "ptx/addresses.hpp"
#include "tensor_cores/products.hpp"

namespace sim::ptx {
namespace {

constexpr int side = 8;
constexpr int most_matrices = 4;
constexpr int most_fragment_bytes = 64;
using Row = std::array<std::uint16_t, side>;

/// One lane's part. Lanes 0 to 7 have the rows of the first matrix, and so on.
struct MatrixMove {
  int count;
  bool transposes;
  int step = 0;  // of its statement
  RawAccess row = {};
  std::array<std::array<std::uint16_t, 2>, most_matrices> registers = {};
};

/// Calls `visit(element in a register, the same element in the rows)`.
template <class Visit>
void pair_up(const Parts& parts, std::array<Row, warp_size>& rows, bool transposes, Visit visit) {
  for (int lane = 0; lane < warp_size; ++lane) {
    MatrixMove& part = parts.of<MatrixMove>(lane);
    for (int matrix = 0; matrix < part.count; ++matrix) {
      for (int i = 0; i < 2; ++i) {
        const int row = lane / 4;
        const int column = lane % 4 * 2 + i;
        visit(part.registers[matrix][i],
              transposes ? rows[matrix * side + column][row] : rows[matrix * side + row][column]);
      }
    }
  }
}

void to_registers(std::uint16_t& held, const std::uint16_t& in_row) { held = in_row; }
void to_rows(const std::uint16_t& held, std::uint16_t& in_row) { in_row = held; }

void load_matrices(const Parts& parts) {
  const MatrixMove& first = parts.of<MatrixMove>(0);
  std::array<Row, warp_size> rows{};
  for (int lane = 0; lane < first.count * side; ++lane) {
    const RawAccess& row = parts.of<MatrixMove>(lane).row;
    parts.access(lane, row, first.step, true);
    std::memcpy(&rows[lane], pointer_to(row.address), sizeof(Row));
  }
  pair_up(parts, rows, first.transposes, to_registers);
}

void store_matrices(const Parts& parts) {
  const MatrixMove& first = parts.of<MatrixMove>(0);
  std::array<Row, warp_size> rows{};
  pair_up(parts, rows, first.transposes, to_rows);
  for (int lane = 0; lane < first.count * side; ++lane)
    parts.access(lane, parts.of<MatrixMove>(lane).row, first.step, true, &rows[lane]);
}

void transpose_matrix(const Parts& parts) {
  std::array<Row, warp_size> rows{};
  pair_up(parts, rows, false, to_rows);
  pair_up(parts, rows, true, to_registers);
}

Step decode_transfer(Instruction& instruction) {
  require(instruction.take("m8n8") && instruction.type().bits == 16);
  const bool transposes = instruction.take("trans");
  if (instruction.is({"movmatrix"})) {
    return [to = instruction.slot(0), from = instruction.slot(1)](Frame& frame) {
      MatrixMove part{1, true};
      std::memcpy(part.registers.data(), &frame[from], 4);
      run_collective({"movmatrix", transpose_matrix, &part}, frame.caller);
      std::memcpy(&frame[to], part.registers.data(), 4);
    };
  }
  const bool loads = instruction.is({"ldmatrix"});
  const int count = 1 << instruction.take_one({"x1", "x2", "x4"}).value_or(0);
  take_space(instruction);
  return [=, registers = instruction.vector(loads ? 0 : 1, count),
          address = instruction.slot(loads ? 1 : 0)](Frame& frame) {
    MatrixMove part{count, transposes, static_cast<int>(frame.next_step)};
    if (current->lane < count * side)
      part.row = checked_access(AddressSpace::Shared, frame[address], sizeof(Row),
                                loads ? Access::Read : Access::Write);
    for (int i = 0; i < count; ++i) std::memcpy(&part.registers[i], &frame[registers[i]], 4);
    run_collective(
        {loads ? "ldmatrix" : "stmatrix", loads ? load_matrices : store_matrices, &part, true},
        frame.caller);
    for (int i = 0; i < count; ++i) std::memcpy(&frame[registers[i]], &part.registers[i], 4);
  };
}

Element element_of(Type type) {
  if (type.is_integer()) {
    return type.bits == 32             ? Element::Int32
           : type.kind == Type::Signed ? Element::Int8
                                       : Element::UInt8;
  }
  if (type.kind == Type::Float) return type.bits == 32 ? Element::Float : Element::Double;
  return type.kind == Type::Half   ? Element::Half
         : type.kind == Type::Tf32 ? Element::Tf32
                                   : Element::BFloat16;
}

MatrixProduct take_product(Instruction& instruction) {
  MatrixProduct product{0,
                        0,
                        0,
                        element_of(instruction.type(0)),
                        element_of(instruction.type(1)),
                        element_of(instruction.type(2)),
                        element_of(instruction.type(3)),
                        instruction.take("satfinite")};
  std::erase_if(instruction.modifiers, [&](std::string_view shape) {
    return std::sscanf(std::string(shape).c_str(), "m%hhun%hhuk%hhu", &product.m, &product.n,
                       &product.k) == 3;
  });
  // Volta's m8n8k4 for halves is four products in one, with a layout of its own.
  const int depth = product.k * bytes_of(product.a);
  require((product.m == 8 || product.m == 16) && product.n == 8 && product.k <= 32 && depth >= 16 &&
          depth % 16 == 0 && instruction.take("row") && instruction.take("col"));
  instruction.take("rn");
  return product;
}

Step decode_mma(Instruction& instruction) {
  const MatrixProduct product = take_product(instruction);
  const std::size_t register_bytes = product.d == Element::Double ? 8 : 4;
  const auto registers = [&](int operand, Role role, Element element) {
    const FragmentLayout layout({role, element, product.m, product.n, product.k});
    require(layout.lane_bytes() <= most_fragment_bytes);
    return instruction.vector(operand, layout.lane_bytes() / register_bytes);
  };
  const std::array operands = {registers(0, Role::Accumulator, product.d),
                               registers(1, Role::A, product.a), registers(2, Role::B, product.b),
                               registers(3, Role::Accumulator, product.c)};
  return [=](Frame& frame) {
    std::array<std::array<char, most_fragment_bytes + 4>, 4> fragments;  // NOLINT(*-member-init)
    for (int operand = 1; operand < 4; ++operand) {
      char* next = fragments[operand].data();
      for (const Slot slot : operands[operand]) {
        std::memcpy(next, &frame[slot], sizeof frame[slot]);  // of a fixed size, which is faster
        next += register_bytes;
      }
    }
    multiply_in_warp(
        "mma.sync",
        {product, product.k, fragments.data(), &fragments[1], &fragments[2], &fragments[3]},
        frame.caller);
    for (std::size_t i = 0; i < operands[0].size(); ++i)
      std::memcpy(&frame[operands[0][i]], &fragments[0][i * register_bytes], sizeof(std::uint64_t));
  };
}

}  // namespace

Step decode_matrix(Instruction& instruction) {
  if (!instruction.is({"mma", "ldmatrix", "stmatrix", "movmatrix"})) return {};
  require(instruction.take("sync") && instruction.take("aligned"));
  return instruction.is({"mma"}) ? decode_mma(instruction) : decode_transfer(instruction);
}

}  // namespace sim::ptx
