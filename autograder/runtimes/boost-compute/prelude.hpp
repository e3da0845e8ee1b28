// Is read before each task. With clang it is precompiled, along with the code of all that it uses.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <boost/compute.hpp>
#include <string>
#include <vector>

namespace gpulab::boost_compute {

/// `body` with the line numbers that it has in the file at `path`.
std::string with_lines(const std::string& body, const std::string& path);

/// Never called. It instantiates the templates that most tasks need.
inline void use_the_usual_templates(boost::compute::command_queue& queue) {
  namespace compute = boost::compute;
  using compute::uchar4_;
  std::vector<unsigned char> on_host(1);
  const std::vector<int> numbers(1);
  compute::vector<int> indices(numbers.begin(), numbers.end(), queue);
  compute::vector<unsigned char> bytes(on_host.begin(), on_host.end(), queue);
  compute::sort(bytes.begin(), bytes.end(), queue);
  compute::copy(bytes.begin(), bytes.end(), on_host.begin(), queue);

  compute::vector<float> reals({1.0f}, queue);
  compute::threefry_engine<> engine(queue);
  compute::normal_distribution<float>().generate(reals.begin(), reals.end(), engine, queue);

  compute::vector<uchar4_> quads(1, queue.get_context());
  float scale = 1;
  BOOST_COMPUTE_CLOSURE(uchar4_, change, (uchar4_ p, uchar4_ q), (scale), {});
  compute::transform(quads.begin(), quads.end(), quads.begin(), quads.begin(), change, queue);

  compute::vector<compute::ulong_> terms(1, queue.get_context());
  compute::ulong_ sum = 0;
  compute::reduce(terms.begin(), terms.end(), &sum, queue);
}

}  // namespace gpulab::boost_compute

// Boost's two macros, but for the call of with_lines().
#undef BOOST_COMPUTE_FUNCTION
#define BOOST_COMPUTE_FUNCTION(result, name, arguments, ...)          \
  ::boost::compute::function<result arguments> name =                 \
      ::boost::compute::detail::make_function_impl<result arguments>( \
          #name, #arguments, ::gpulab::boost_compute::with_lines(#__VA_ARGS__, __FILE__).c_str())

#undef BOOST_COMPUTE_CLOSURE
#define BOOST_COMPUTE_CLOSURE(result, name, arguments, capture, ...)         \
  auto name = ::boost::compute::detail::make_closure_impl<result arguments>( \
      #name, #arguments, ::boost::tie capture, #capture,                     \
      ::gpulab::boost_compute::with_lines(#__VA_ARGS__, __FILE__))
