#include "execution/sync.hpp"
#include "gpulab_sim/ptx.hpp"
#include "ptx/statement.hpp"

#include "device.hpp"

void gpulab_sim::abi::run_ptx(const char* text, std::uint64_t* operands, std::size_t count,
                              const bool* by_address) noexcept {
  using namespace sim;
  using namespace sim::ptx;
  if (*text == '\0' && by_address != nullptr) return;
  if (current == nullptr) unsupported("inline PTX outside a kernel, as in a functor for Thrust");
  if (count > most_operands) unsupported("an asm statement with so many operands");
  Thread& thread = *current;
  std::shared_ptr<const Statement>& known = thread.worker->ptx_statements[text];
  if (!known) known = std::make_shared<Statement>(parse(text));
  const Statement& statement = *known;
  if (count < statement.operands) unsupported("an asm statement that names an operand it lacks");

  std::array<std::uint64_t, most_slots> slots;  // NOLINT(*-member-init)
  std::copy_n(operands, count, slots.data());
  std::ranges::copy(statement.initial, &slots[most_operands]);
  Frame frame{slots.data(), SIM_CALLER, operands, {by_address, by_address != nullptr ? count : 0}};
  for (std::size_t slot = 0; slot < frame.by_address.size(); ++slot) {
    if (!by_address[slot]) continue;
    if (!thread.stack.contains(operands[slot]))
      unsupported("a wgmma accumulator that is not a local variable");
    slots[slot] = *pointer_to<std::uint32_t>(operands[slot]);
  }
  thread.stated_caller = frame.caller;
  LoopState loop{};
  if (statement.has_loop) enter_loop(&loop, true, 1);
  while (frame.next_step < statement.steps.size()) statement.steps[frame.next_step++](frame);
  if (statement.has_loop) leave_loop();
  thread.stated_caller = 0;
  for (std::size_t slot = 0; slot < count; ++slot) {
    if (const Address variable = frame.variable(slot)) {
      *pointer_to<std::uint32_t>(variable) = slots[slot];
    } else {
      operands[slot] = slots[slot];
    }
  }
}
