// The stand-in for CUB: its own iterators. CUDA 13 keeps only the last, and has Thrust's instead.
#pragma once

#include "types.hpp"

namespace cub {
namespace stand_in {

/// An iterator whose element `index` is `Derived::at(index)`.
template <class Derived, class T>
struct Computed {
  using value_type = T;
  using reference = T;
  using pointer = const T*;
  using difference_type = std::ptrdiff_t;
  using iterator_category = std::random_access_iterator_tag;

  T operator[](difference_type offset) const { return self().at(index + offset); }
  T operator*() const { return (*this)[0]; }
  Derived& operator+=(difference_type offset) {
    index += offset;
    return static_cast<Derived&>(*this);
  }
  Derived& operator-=(difference_type offset) { return *this += -offset; }
  Derived& operator++() { return *this += 1; }
  Derived operator++(int) { return ++*this - 1; }
  Derived operator+(difference_type offset) const { return Derived(self()) += offset; }
  Derived operator-(difference_type offset) const { return *this + -offset; }
  difference_type operator-(const Computed& other) const { return index - other.index; }
  bool operator==(const Computed& other) const { return index == other.index; }
  const Derived& self() const { return static_cast<const Derived&>(*this); }

  difference_type index = 0;
};

}  // namespace stand_in

template <class T, class Offset = std::ptrdiff_t>
struct CountingInputIterator : stand_in::Computed<CountingInputIterator<T, Offset>, T> {
  CountingInputIterator(T first) { this->index = first; }
  T at(std::ptrdiff_t index) const { return index; }
};

template <class T, class Offset = std::ptrdiff_t>
struct ConstantInputIterator : stand_in::Computed<ConstantInputIterator<T, Offset>, T> {
  ConstantInputIterator(T constant) : value(constant) {}
  T at(std::ptrdiff_t /*index*/) const { return value; }
  T value;
};

template <class T, class Op, class In, class Offset = std::ptrdiff_t>
struct TransformInputIterator : stand_in::Computed<TransformInputIterator<T, Op, In, Offset>, T> {
  TransformInputIterator(In input, Op conversion) : in(input), op(conversion) {}
  T at(std::ptrdiff_t index) const { return op(stand_in::ValueOf<In>(in[index])); }
  In in;
  mutable Op op;
};

template <class In, class Offset = std::ptrdiff_t, class T = stand_in::ValueOf<In>>
struct ArgIndexInputIterator
    : stand_in::Computed<ArgIndexInputIterator<In, Offset, T>, KeyValuePair<Offset, T>> {
  ArgIndexInputIterator(In input) : in(input) {}
  KeyValuePair<Offset, T> at(std::ptrdiff_t index) const { return {Offset(index), in[index]}; }
  In in;
};

}  // namespace cub
