// A program of faulty cases. Its argument names the one to run.
#pragma once

#include <map>
#include <string>

#include "../programs/checks.cuh"

inline std::map<std::string, void (*)()> cases;

/// Set by a second argument. In a file that reads it, each case then runs without its fault.
inline bool corrected = false;

#define CASE(name)                                                        \
  static void run_##name();                                               \
  static const bool has_##name = cases.emplace(#name, run_##name).second; \
  static void run_##name()

int main(int argc, char** argv) {  // NOLINT(misc-definitions-in-headers)
  corrected = argc > 2;
  cases.at(argv[1])();
  if (cudaDeviceSynchronize() == cudaSuccess && corrected) puts("ok");
}
