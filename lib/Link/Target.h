// The two machines that a program is built for.

#ifndef MPI2GPU_LINK_TARGET_H
#define MPI2GPU_LINK_TARGET_H

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/thread.h"

namespace mpi2gpu::link {

enum class Target { Cpu, Gpu };

inline llvm::StringRef nameOf(Target For) {
  return For == Target::Cpu ? "cpu" : "gpu";
}

template <typename T> struct PerTarget {
  T Cpu{};
  T Gpu{};

  T &operator[](Target For) { return For == Target::Cpu ? Cpu : Gpu; }
  const T &operator[](Target For) const {
    return For == Target::Cpu ? Cpu : Gpu;
  }
};

using TargetSet = PerTarget<bool>;

/// The oldest GPU and PTX that have all we need: independent thread scheduling,
/// scoped atomics and `alloca`.
inline constexpr char GpuArchitecture[] = "sm_70";
inline constexpr char GpuFeatures[] = "+ptx73";

/// Does `Work` for each target, side by side. Both usually fail for the same
/// reason, so only one error is kept.
inline llvm::Error forEachTarget(TargetSet Targets,
                                 llvm::function_ref<llvm::Error(Target)> Work) {
  if (!Targets.Cpu || !Targets.Gpu)
    return Work(Targets.Cpu ? Target::Cpu : Target::Gpu);

  // Clang recurses as deeply as expressions nest.
  std::optional<unsigned> StackSize = 64U << 20;
  std::optional<llvm::Error> GpuResult;
  llvm::thread Gpu(StackSize, [&] { GpuResult.emplace(Work(Target::Gpu)); });
  llvm::Error CpuResult = Work(Target::Cpu);
  Gpu.join();
  if (!CpuResult)
    return std::move(*GpuResult);
  llvm::consumeError(std::move(*GpuResult));
  return CpuResult;
}

} // namespace mpi2gpu::link

#endif
