#include "gpulab/harness/array.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

#include "array_state.hpp"
#include "current_case.hpp"
#include "device.hpp"

namespace harness {
namespace {

template <typename T>
double load(const unsigned char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return static_cast<double>(value);
}

template <typename T8, typename T16, typename T32, typename T64>
double load_integer(const unsigned char* bytes, std::size_t size) {
  if (size == 1) return load<T8>(bytes);
  if (size == 2) return load<T16>(bytes);
  return size == 4 ? load<T32>(bytes) : load<T64>(bytes);
}

double load_half(const unsigned char* bytes) {
  const auto bits = static_cast<unsigned>(load<std::uint16_t>(bytes));
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const unsigned fraction = bits & 1023;
  double size = exponent == 0 ? fraction * 0x1p-24 : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? HUGE_VAL : std::nan("");
  return bits >> 15 == 0 ? size : -size;
}

}  // namespace

// 0x7ff8fead is NaN as a float, as two halves and when doubled up into a double. It is no likely
// integer result.
unsigned char poison_byte(std::size_t position) {
  static constexpr unsigned char pattern[] = {0xad, 0xfe, 0xf8, 0x7f};
  return pattern[position % 4];
}

double Array::State::value(const Bytes& image, std::size_t index) const {
  const unsigned char* bytes = image.data() + front_guard + index * type.size;
  switch (type.kind) {
    case ElementType::real:
      if (type.size == 2) return load_half(bytes);
      return type.size == sizeof(float) ? load<float>(bytes) : load<double>(bytes);
    case ElementType::signed_integer:
      return load_integer<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(bytes, type.size);
    case ElementType::unsigned_integer:
      return load_integer<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(bytes,
                                                                                     type.size);
    case ElementType::opaque:
      break;
  }
  return std::numeric_limits<double>::quiet_NaN();
}

bool Array::State::is_poison(const Bytes& image, std::size_t index) const {
  const bool may_be_chance = type.size < 4 && type.kind != ElementType::real;
  if (role != Role::output || may_be_chance) return false;
  const std::size_t first = front_guard + index * type.size;
  for (std::size_t position = first; position < first + type.size; ++position) {
    if (image[position] != poison_byte(position)) return false;
  }
  return true;
}

std::string Array::State::label(std::size_t index) const {
  const auto subscript = [](std::size_t i) { return '[' + std::to_string(i) + ']'; };
  std::string text = '`' + name;
  if (options.columns > 0) {
    text += subscript(index / options.columns) + subscript(index % options.columns);
  } else if (size > 1 || role != Role::output) {
    text += subscript(index);
  }
  return text + '`';
}

Array::Array(const char* name, Role role, ElementType type, const void* values, std::size_t size,
             const ArrayOptions& options)
    : state_(new State{name, role, type, size, options}), size_(size) {
  State& array = *state_;
  if (options.columns > 0 && size % options.columns != 0) {
    give_up("the test's matrix `" + array.name + "` is not a whole number of rows");
  }
  array.back_guard = guard_bytes(options.where);
  array.front_guard = array.back_guard + options.offset * type.size;

  array.before.resize(array.front_guard + array.bytes() + array.back_guard);
  const auto poison = [&](std::size_t from, std::size_t to) {
    for (; from < to; ++from) array.before[from] = poison_byte(from);
  };
  const std::size_t end = array.front_guard + array.bytes();
  poison(0, values == nullptr ? end : array.front_guard);
  poison(end, array.before.size());
  if (values != nullptr && size > 0) {
    std::memcpy(&array.before[array.front_guard], values, array.bytes());
  }
  allocate_and_upload(array);
  current_case().arrays.push_back(state_);
}

Array::~Array() {
  std::erase(current_case().arrays, state_);
  release(*state_);
  delete state_;
}

void* Array::address() const { return state_->data(); }

void Array::copy_result(void* destination) const {
  if (state_->after.size() != state_->before.size()) {
    give_up("the test looks at `" + state_->name + "` before run()");
  }
  if (size_ > 0) std::memcpy(destination, &state_->after[state_->front_guard], state_->bytes());
}

}  // namespace harness
