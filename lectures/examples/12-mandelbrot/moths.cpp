// Moths fill a share x of their wood, and a year later 3.9 x (1 - x). For how many years can that
// be foretold in float, and in double?
#include <cmath>
#include <cstdio>
#include <gpulab/application.hpp>

const char* const source = R"(
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
__kernel void moths(int years, __global float* rough, __global double* fine) {
  float x = 0.2f;
  double y = 0.2;
  for (int year = 0; year < years; ++year) {
    rough[year] = x;
    fine[year] = y;
    x = 3.9f * x * (1 - x);
    y = 3.9 * y * (1 - y);
  }
}
)";

class Moths : public gpulab::Application {
 public:
  Moths() : Application("Follows one population in float and in double.") {}

 private:
  void initialise() override {
    if (!queue().device().has_doubles()) throw std::runtime_error("this device has no double");
    rough_.emplace(queue(), years);
    fine_.emplace(queue(), years);
  }

  void run() override {
    queue().launch(queue().kernel(source, "moths"), {1}, {1}, years, *rough_, *fine_);
  }

  /// Float must stay as near to double as the growth of its errors allows.
  std::optional<std::string> verify() override {
    const std::vector<float> rough = rough_->to_vector();
    const std::vector<double> fine = fine_->to_vector();
    const double rounding = 0x1p-24;
    double doubt = rounding;
    for (int year = 0; year < years; ++year) {
      const double error = std::abs(rough[year] - fine[year]);
      if (!(error <= doubt)) return "float is too far off in year " + std::to_string(year);
      if (doubt < 0.01) last_sure_year_ = year;
      doubt = 3.9 * (std::abs(1 - 2 * fine[year]) + doubt) * doubt + 4 * rounding;
    }
    return std::nullopt;
  }

  void show() override {
    const std::vector<float> rough = rough_->to_vector();
    const std::vector<double> fine = fine_->to_vector();
    for (int year = 0; year < years; year += 10) {
      std::printf("year %2d: float %.6f, double %.6f\n", year, rough[year], fine[year]);
    }
    std::printf("float is sure to 0.01 until year %d\n", last_sure_year_);
  }

  static constexpr int years = 61;
  std::optional<gpulab::opencl::Buffer<float>> rough_;
  std::optional<gpulab::opencl::Buffer<double>> fine_;
  int last_sure_year_ = 0;
};

int main(int argc, char** argv) { return Moths().main(argc, argv); }
