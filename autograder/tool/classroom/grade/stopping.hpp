// Lets Ctrl-C, or Slurm's SIGTERM, end a run between two writes rather than in one.
#pragma once

namespace gpulab::classroom {

/// Not a std::exception, so that nothing takes it for a fault in one student's grading.
struct Interrupted {
  int signal;
};

/// From now on, SIGINT and SIGTERM are only noted.
void catch_stop_signals();

bool is_stopping();

/// Throws Interrupted if one of them has come.
void stop_if_asked();

}  // namespace gpulab::classroom
