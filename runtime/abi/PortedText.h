// What ported text may rely on. Users keep their .cu files, so nothing here can
// ever change its meaning.

#ifndef MPI2GPU_ABI_PORTEDTEXT_H
#define MPI2GPU_ABI_PORTEDTEXT_H

namespace mpi2gpu::abi {

/// A line of ported text starts with one of these. That for C++ goes on with
/// the standard, as -std names it, and a full stop.
inline constexpr char PortedFromC[] = "// Ported from C by mpi2gpu.";
inline constexpr char PortedFromCxx[] = "// Ported from C++ by mpi2gpu, as ";

/// `main`, libc's functions and other names that C++ or CUDA has taken are
/// spelled with this prefix. The compile step takes it off every external
/// symbol, once, so that files link by their C names and by C's rules.
inline constexpr char RedirectPrefix[] = "mpi2gpu_";

/// Variable-length arrays. Once always-inline functions are inlined, the
/// compile step turns these calls into operations on the calling function's
/// stack.
///
///   void *__mpi2gpu_stack_mark();
///   void *__mpi2gpu_stack_allocate(size_t bytes, size_t constant_alignment);
///   void __mpi2gpu_stack_release(void *mark);
inline constexpr char StackMark[] = "__mpi2gpu_stack_mark";
inline constexpr char StackAllocate[] = "__mpi2gpu_stack_allocate";
inline constexpr char StackRelease[] = "__mpi2gpu_stack_release";

/// CUDA refuses the attributes `constructor` and `destructor`. Such a function
/// is `used`, and in the section of one of these names followed by its
/// priority.
inline constexpr char ConstructorSection[] = ".mpi2gpu.constructor.";
inline constexpr char DestructorSection[] = ".mpi2gpu.destructor.";

} // namespace mpi2gpu::abi

#endif
