#include "toolchain/execution_context.hpp"

namespace gpulab::tool {

Runner sharing_gpu(Runner run) {
  static Slots contexts(2);
  return [run = std::move(run)](const Command& command) {
    if (!command.allowances.gpu) return run(command);
    const std::lock_guard context(contexts);
    return run(command);
  };
}

}  // namespace gpulab::tool
