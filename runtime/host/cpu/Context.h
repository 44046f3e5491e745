// Switching between stacks, with Boost.Context's primitives.

#ifndef MPI2GPU_HOST_CPU_CONTEXT_H
#define MPI2GPU_HOST_CPU_CONTEXT_H

#include <boost/context/detail/fcontext.hpp>

namespace mpi2gpu::host {

using Context = boost::context::detail::fcontext_t;
using Switch = boost::context::detail::transfer_t;
using boost::context::detail::make_fcontext;

#ifdef __x86_64__
/// Boost's switch returns with a jump. Calling it would thus leave an extra
/// entry in the processor's stack of return addresses, and every return in the
/// next rank would be mispredicted. Its symbol differs between releases of
/// Boost.
[[gnu::naked]] inline Switch jump(Context, void *) {
  asm("push %%rax\n"
      ".cfi_adjust_cfa_offset 8\n"
      "lea 1f(%%rip), %%rax\n"
      "push %%rax\n"
      "jmp %P0\n"
      "1: pop %%rcx\n"
      ".cfi_adjust_cfa_offset -8\n"
      "ret"
      :
      : "X"(boost::context::detail::jump_fcontext));
}
#else
inline Switch jump(Context To, void *Data) {
  return boost::context::detail::jump_fcontext(To, Data);
}
#endif

/// The first thing that a context does when it is entered: keeps the one that
/// was left, where that asked.
inline void keepLeft(Switch Arrival) {
  *static_cast<Context *>(Arrival.data) = Arrival.fctx;
}

inline void switchTo(Context Target, Context &Own) {
  keepLeft(jump(Target, static_cast<void *>(&Own)));
}

} // namespace mpi2gpu::host

#endif
