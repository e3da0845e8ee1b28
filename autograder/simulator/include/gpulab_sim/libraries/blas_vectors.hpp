// The stand-in for cuBLAS: level 1. As in every BLAS, a length below 1 is no error.
#pragma once

#include "blas_handle.hpp"

namespace gpulab_sim::libraries::blas {

/// Every `step`th element of a device array. A negative step starts from the far end.
template <class T>
class Strided {
 public:
  Strided(const Call& call, const char* name, T* data, int n, long long step)
      : first_(step < 0 && n > 0 ? data - (n - 1) * step : data), step_(step) {
    if (n > 0) call.require_on_device(name, data);
  }
  T& operator[](int i) const { return first_[i * step_]; }

 private:
  T* first_;
  long long step_;
};

template <class T>
cublasStatus_t scal(cublasHandle_t handle, int n, const T* alpha, T* x, int incx) {
  return compute<T>("cublas%scal", handle, [&](const Call& call) {
    if (n <= 0 || incx <= 0) return;
    const T factor = call.scalar(*handle, "alpha", alpha);
    const Strided xs(call, "x", x, n, incx);
    for (int i = 0; i < n; ++i) xs[i] *= factor;
  });
}

template <class T>
cublasStatus_t axpy(cublasHandle_t handle, int n, const T* alpha, const T* x, int incx, T* y,
                    int incy) {
  return compute<T>("cublas%axpy", handle, [&](const Call& call) {
    if (n <= 0) return;
    const T factor = call.scalar(*handle, "alpha", alpha);
    if (factor == 0) return;
    const Strided xs(call, "x", x, n, incx);
    const Strided ys(call, "y", y, n, incy);
    for (int i = 0; i < n; ++i) ys[i] += factor * xs[i];
  });
}

template <class T>
cublasStatus_t copy(cublasHandle_t handle, int n, const T* x, int incx, T* y, int incy) {
  return compute<T>("cublas%copy", handle, [&](const Call& call) {
    const Strided xs(call, "x", x, n, incx);
    const Strided ys(call, "y", y, n, incy);
    for (int i = 0; i < n; ++i) ys[i] = xs[i];
  });
}

template <class T>
cublasStatus_t swap(cublasHandle_t handle, int n, T* x, int incx, T* y, int incy) {
  return compute<T>("cublas%swap", handle, [&](const Call& call) {
    const Strided xs(call, "x", x, n, incx);
    const Strided ys(call, "y", y, n, incy);
    for (int i = 0; i < n; ++i) {
      const T kept = xs[i];
      xs[i] = ys[i];
      ys[i] = kept;
    }
  });
}

template <class T>
cublasStatus_t rot(cublasHandle_t handle, int n, T* x, int incx, T* y, int incy, const T* c,
                   const T* s) {
  return compute<T>("cublas%rot", handle, [&](const Call& call) {
    if (n <= 0) return;
    const T cosine = call.scalar(*handle, "c", c);
    const T sine = call.scalar(*handle, "s", s);
    const Strided xs(call, "x", x, n, incx);
    const Strided ys(call, "y", y, n, incy);
    for (int i = 0; i < n; ++i) {
      const T u = xs[i];
      const T v = ys[i];
      xs[i] = cosine * u + sine * v;
      ys[i] = cosine * v - sine * u;
    }
  });
}

template <class T>
cublasStatus_t dot(cublasHandle_t handle, int n, const T* x, int incx, const T* y, int incy,
                   T* result) {
  return compute<T>("cublas%dot", handle, [&](const Call& call) {
    call.require_scalar(*handle, "result", result);
    const Strided xs(call, "x", x, n, incx);
    const Strided ys(call, "y", y, n, incy);
    double sum = 0;
    for (int i = 0; i < n; ++i) sum += static_cast<double>(xs[i]) * ys[i];
    Call::deliver(*handle, result, static_cast<T>(sum));
  });
}

/// Gives `visit` the index and magnitude of each element, and delivers what `finish` returns. A
/// step below 1 means no elements.
template <class T, class Result, class Visit, class Finish>
cublasStatus_t reduce_magnitudes(const char* name, cublasHandle_t handle, int n, const T* x,
                                 int incx, Result* result, Visit visit, Finish finish) {
  return compute<T>(name, handle, [&](const Call& call) {
    call.require_scalar(*handle, "result", result);
    const int count = incx > 0 ? n : 0;
    const Strided xs(call, "x", x, count, incx);
    for (int i = 0; i < count; ++i) visit(i, __builtin_fabs(xs[i]));
    Call::deliver(*handle, result, static_cast<Result>(finish()));
  });
}

template <class T>
cublasStatus_t asum(cublasHandle_t handle, int n, const T* x, int incx, T* result) {
  double sum = 0;
  return reduce_magnitudes(
      "cublas%asum", handle, n, x, incx, result, [&](int, double size) { sum += size; },
      [&] { return sum; });
}

/// Like the real one, it does not overflow or underflow on the way to a result that fits.
template <class T>
cublasStatus_t nrm2(cublasHandle_t handle, int n, const T* x, int incx, T* result) {
  long double squares = 0;
  return reduce_magnitudes(
      "cublas%nrm2", handle, n, x, incx, result,
      [&](int, long double size) { squares += size * size; },
      [&] { return __builtin_sqrtl(squares); });
}

/// The position, counted from 1, of the first element of the largest or smallest magnitude.
template <class T, bool Largest>
cublasStatus_t extreme(cublasHandle_t handle, int n, const T* x, int incx, int* result) {
  int position = 0;
  double best = 0;
  const auto visit = [&](int i, double size) {
    const bool better = __builtin_isnan(best) ? !__builtin_isnan(size)
                        : Largest             ? size > best
                                              : size < best;
    if (position != 0 && !better) return;
    position = i + 1;
    best = size;
  };
  return reduce_magnitudes(Largest ? "cublasI%amax" : "cublasI%amin", handle, n, x, incx, result,
                           visit, [&] { return position; });
}

}  // namespace gpulab_sim::libraries::blas

inline constexpr auto& cublasSscal = gpulab_sim::libraries::blas::scal<float>;
inline constexpr auto& cublasDscal = gpulab_sim::libraries::blas::scal<double>;
inline constexpr auto& cublasSaxpy = gpulab_sim::libraries::blas::axpy<float>;
inline constexpr auto& cublasDaxpy = gpulab_sim::libraries::blas::axpy<double>;
inline constexpr auto& cublasScopy = gpulab_sim::libraries::blas::copy<float>;
inline constexpr auto& cublasDcopy = gpulab_sim::libraries::blas::copy<double>;
inline constexpr auto& cublasSswap = gpulab_sim::libraries::blas::swap<float>;
inline constexpr auto& cublasDswap = gpulab_sim::libraries::blas::swap<double>;
inline constexpr auto& cublasSrot = gpulab_sim::libraries::blas::rot<float>;
inline constexpr auto& cublasDrot = gpulab_sim::libraries::blas::rot<double>;
inline constexpr auto& cublasSdot = gpulab_sim::libraries::blas::dot<float>;
inline constexpr auto& cublasDdot = gpulab_sim::libraries::blas::dot<double>;
inline constexpr auto& cublasSasum = gpulab_sim::libraries::blas::asum<float>;
inline constexpr auto& cublasDasum = gpulab_sim::libraries::blas::asum<double>;
inline constexpr auto& cublasSnrm2 = gpulab_sim::libraries::blas::nrm2<float>;
inline constexpr auto& cublasDnrm2 = gpulab_sim::libraries::blas::nrm2<double>;
inline constexpr auto& cublasIsamax = gpulab_sim::libraries::blas::extreme<float, true>;
inline constexpr auto& cublasIdamax = gpulab_sim::libraries::blas::extreme<double, true>;
inline constexpr auto& cublasIsamin = gpulab_sim::libraries::blas::extreme<float, false>;
inline constexpr auto& cublasIdamin = gpulab_sim::libraries::blas::extreme<double, false>;
