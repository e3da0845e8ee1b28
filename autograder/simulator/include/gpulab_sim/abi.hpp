// The calls that compiled CUDA source makes into the simulator's runtime.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime_types.hpp"
#include "sides.hpp"
#include "vector_types.hpp"

namespace gpulab_sim::abi {

// Launches.

struct LaunchShape {
  LaunchShape(dim3 blocks, dim3 threads, std::size_t shared = 0, cudaStream_t queue = nullptr)
      : grid(blocks), block(threads), shared_bytes(shared), stream(queue) {}
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  cudaStream_t stream;
  bool cooperative = false;
};

struct KernelCall {
  const char* name;     // as written before <<<
  const void* address;  // null when the arguments choose among overloads or templates
  void (*run)(const void* parameters);
  const void* parameters;
  std::size_t parameter_bytes;
  const volatile void* const* pointers;  // for each argument, its value if it is a pointer
  std::size_t arguments;
  const double* numbers = nullptr;  // for each argument, its value if it is a number, or else NaN
};

/// What it takes to launch a kernel of which a runtime call has only the address.
struct KernelType {
  const char* name;
  int max_threads;  // from __launch_bounds__, or 0
  std::size_t parameters;
  void (*launch)(const LaunchShape& shape, void* const* arguments);
};
bool add_kernel(const void* address, const KernelType& type) noexcept;

void launch_kernel(const LaunchShape& shape, const KernelCall& call);
void enter_kernel(const char* signature, int max_threads) noexcept;
/// The running function promises that its pointers do not overlap.
void restrict_pointers() noexcept;

// Variables.

enum class Space : std::uint8_t { Global, Shared, Constant, Managed, Pinned };

/// An array's bytes in all, in one element, and the elements in one row if it has two dimensions.
struct Layout {
  std::size_t bytes;
  std::size_t element_bytes;
  std::size_t columns;
  bool lacks_padding;  // as far as is known
};

void* shared_variable(void** cache, const char* name, Layout layout,
                      std::size_t alignment = 1) noexcept;
void* dynamic_shared_variable(const char* name, Layout layout, std::size_t alignment) noexcept;
void* device_variable(Space space, const char* name, Layout layout, const void* initial) noexcept;

/// To a kernel, managed and pinned memory are global.
bool lies_in(Space space, const void* pointer) noexcept;
bool is_local(const void* pointer) noexcept;

/// The program reads the constant at `name` itself, and symbol copies use the variable `copy`.
void add_symbol(const void* name, const void* copy) noexcept;

/// The next store to host memory binds a static reference to one of the variables above.
void expect_static_binding() noexcept;

/// Such a reference is the same for all workers, so the program must run on one.
bool use_one_worker() noexcept;

/// Each file names the card that it was built for, and the program gets the newest of them.
void use_card(const char* key, int architecture) noexcept;

/// Where `name[...]` stands in the source, so that a bad index can be put down to its array.
struct Subscript {
  unsigned line;
  unsigned first_column;
  unsigned last_column;
  const char* name;
};
bool add_subscripts(const Subscript* subscripts, std::size_t count) noexcept;

/// A use of `name[...]`, in a file that has several names for dynamic shared memory.
void use_alias(const char* name, const volatile void* element, std::size_t struct_bytes,
               bool stores) noexcept;

/// One function declares two such names, of one type.
void declare_aliases(const char* first, const char* second) noexcept;

/// A local variable that starts unset, or that pointers can overrun.
struct LocalState {
  LocalState* next;
  char* first;
  Layout layout;
  std::size_t margin;  // that belongs to nothing, on either side
  const char* name;
  std::uintptr_t declared_at;
  unsigned char* unset;  // a bit for each byte
  std::size_t unset_bytes;
};
/// The variable at `place` is to have the bytes at `initial`, or if that is null, to be unset.
void watch_local(LocalState* local, const volatile void* place, const volatile void* initial,
                 const char* name, const Layout& layout, std::size_t margin,
                 unsigned char* unset) noexcept;
void forget_local(LocalState* local) noexcept;
/// An index is one past the end of its array.
void fail_index(const char* name, long extent) noexcept;

/// For a function that may call itself. `surely` says that nvcc cannot make a loop of that.
void enter_recursion(const char* function, bool surely) noexcept;
void leave_recursion() noexcept;

// Loops.

/// A running loop. Only the runtime touches its members.
struct LoopState {
  LoopState* outer;
  std::uint64_t outer_position;
  std::uint32_t iteration;  // from 1
  std::uint32_t unroll;
};
void enter_loop(LoopState* loop, bool may_wait, unsigned unroll) noexcept;
void next_iteration() noexcept;
void leave_loop() noexcept;

// Synchronisation.

/// Returns how many threads voted true.
int barrier(int id, bool vote) noexcept;

enum class WarpOp : std::uint8_t {
  Sync,
  Shuffle,
  Ballot,
  Match,
  ActiveMask,
  Add,
  Min,
  Max,
  And,
  Or,
  Xor,
  Collective
};
enum class Number : std::uint8_t {
  UInt8,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Float,
  Double,
  UInt16,
  Half,
  BFloat16,
  HalfPair,
  BFloat16Pair
};

std::uint64_t warp_operation(WarpOp op, unsigned mask, std::uint64_t value = 0, int source = 0,
                             Number type = Number::UInt32) noexcept;

enum class AtomicOp : std::uint8_t {
  Add,
  Sub,
  Inc,
  Dec,
  Min,
  Max,
  And,
  Or,
  Xor,
  Exchange,
  CompareExchange,
  Load,
  Store
};

/// `Unstated` is that of atomicAdd() and its like, which count as acquiring.
enum class Order : std::uint8_t { Relaxed, Acquire, Release, AcquireRelease, Unstated };
enum class Scope : std::uint8_t { Thread, Block, Device };
struct Ordering {
  Order order = Order::Unstated;
  Scope scope = Scope::Device;
  Order on_failure = order;  // of a compare-and-swap
};

std::uint64_t atomic(void* address, AtomicOp op, Number type, std::uint64_t operand,
                     std::uint64_t expected, Ordering ordering = {}) noexcept;
void fence(bool whole_device, Order order = Order::AcquireRelease) noexcept;

/// One __pipeline_memcpy_async(), which takes effect only when its batch is waited for.
void pipeline_copy(void* to, const void* from, std::size_t bytes, std::size_t zeros) noexcept;
bool can_copy_async(const void* to, const void* from) noexcept;
void pipeline_commit() noexcept;
void pipeline_wait(std::size_t batches_left) noexcept;

// Libraries that run on the host in the device's place.

/// Reports an error of a kind named in docs/findings.md at the caller's line.
void report_error(const char* kind, const char* message, const char* advice) noexcept;

// Arithmetic that rounds to nearest, toward zero, up or down.

enum class Round : std::uint8_t { rn, rz, ru, rd };
enum class Formula : std::uint8_t { Add, Multiply, Divide, SquareRoot, MultiplyAdd };

float rounded(Round mode, Formula formula, float x, float y = 0, float z = 0) noexcept;
double rounded(Round mode, Formula formula, double x, double y = 0, double z = 0) noexcept;

// The rest.

/// The most bytes that the compiler can see on each side of the copy that follows.
void expect_copy(std::size_t to_room, std::size_t from_room) noexcept;

/// What a program passes to cudaMemset, before that becomes an int and a void pointer.
struct MemsetValue {
  long double value;
  bool is_floating = false;
  std::size_t element_bytes = 1;  // also for an element that is no number
  bool elements_are_floating = false;
  bool elements_are_signed = false;
};

/// The byte that it writes. Reports a value that was meant for whole elements.
int memset_byte(const char* call, const MemsetValue& given) noexcept;

void unsupported(const char* feature) noexcept;
void trap() noexcept;
long long clock() noexcept;

}  // namespace gpulab_sim::abi
