// What the link step's lowering of exceptions and `longjmp` shares with the
// libraries of ranks. See lib/Link/Unwinding.cpp.

#ifndef MPI2GPU_ABI_UNWIND_H
#define MPI2GPU_ABI_UNWIND_H

namespace std {
class type_info; // NOLINT(bugprone-std-namespace-modification)
} // namespace std

namespace mpi2gpu::abi {

/// The start of a `jmp_buf`.
struct JumpBuffer {
  /// `setjmp` stores an address within its caller's frame, and which of the
  /// caller's calls it is.
  void *Frame;
  int Site;
  /// What `setjmp` is to return.
  int Value;
};

} // namespace mpi2gpu::abi

extern "C" {

// The link step defines these.

/// Unwinds to the nearest handler. Landing pads receive `Exception`, which is
/// not null.
[[noreturn]] void __mpi2gpu_raise(void *Exception);
[[noreturn]] void __mpi2gpu_jump(mpi2gpu::abi::JumpBuffer *To);

// The C++ library defines these.

/// Whether `catch (Handler)` takes the exception. If so, `__cxa_begin_catch`
/// will give it as that type.
bool __mpi2gpu_catches(void *Exception, const std::type_info *Handler) noexcept;
/// No `try` block is left.
[[noreturn]] void __mpi2gpu_uncaught(void *Exception) noexcept;
}

#endif
