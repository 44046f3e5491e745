// The memory orders and scopes that every atomic access names.

#ifndef MPI2GPU_PLATFORM_ORDER_H
#define MPI2GPU_PLATFORM_ORDER_H

namespace mpi2gpu::platform {

/// Whom an atomic access synchronises with: the ranks of this device, or also
/// the host and other devices.
enum class Scope { Device, System };

/// A type for each order, since PTX spells it in the instruction.
template <int BuiltinOrder> struct Order {};

inline constexpr Order<__ATOMIC_RELAXED> Relaxed;
inline constexpr Order<__ATOMIC_ACQUIRE> Acquire;
inline constexpr Order<__ATOMIC_RELEASE> Release;
inline constexpr Order<__ATOMIC_ACQ_REL> AcquireRelease;
/// For fences only: "write my flag, then read yours" needs one on both sides.
inline constexpr Order<__ATOMIC_SEQ_CST> Sequential;

} // namespace mpi2gpu::platform

#endif
