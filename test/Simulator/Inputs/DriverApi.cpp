// Compiles only if abi/CudaDriver.h agrees with cuda.h. When run, checks the
// simulator's name for each status.

#include "Simulator/Status.h"
#include "abi/CudaDriver.h"

#include <cstdio>
#include <cuda.h>
#include <string_view>
#include <type_traits>

using namespace mpi2gpu::cuda;

/// Whether two types are passed alike and point to things of one size. A handle
/// points to a type that is never defined.
template <typename Ours, typename Theirs> constexpr bool isSameShape() {
  if constexpr (std::is_pointer_v<Ours> && std::is_pointer_v<Theirs>)
    return isSameShape<std::remove_pointer_t<Ours>,
                       std::remove_pointer_t<Theirs>>();
  else if constexpr (std::is_scalar_v<Ours> && std::is_scalar_v<Theirs>)
    return sizeof(Ours) == sizeof(Theirs) &&
           std::is_pointer_v<Ours> == std::is_pointer_v<Theirs>;
  else
    return std::is_class_v<Ours> == std::is_class_v<Theirs> &&
           std::is_void_v<Ours> == std::is_void_v<Theirs>;
}

template <typename... Ours, typename... Theirs>
constexpr bool isSameCall(Result (*)(Ours...), CUresult (*)(Theirs...)) {
  return sizeof(Result) == sizeof(CUresult) &&
         (isSameShape<Ours, Theirs>() && ...);
}

// cuda.h renames a call that has a newer version, so ours must come out of the
// preprocessor as it went in.
#define SPELLING(Symbol) std::string_view(#Symbol)
#define CHECK_CALL(Name, Symbol, Parameters)                                   \
  static_assert(isSameCall(static_cast<Result(*) Parameters>(nullptr),         \
                           static_cast<decltype(&Symbol)>(nullptr)));          \
  static_assert(SPELLING(Symbol) == #Symbol);
MPI2GPU_CUDA_DRIVER_CALLS(CHECK_CALL)

// Each `switch` is complete, or -Wswitch stops the build.
#pragma clang diagnostic error "-Wswitch"
#define SAME(Ours, Theirs)                                                     \
  case Ours:                                                                   \
    static_assert(static_cast<unsigned>(Ours) == Theirs);                      \
    return #Theirs;

const char *nameOf(Result Value) {
  switch (Value) {
    using enum Result;
    SAME(Success, CUDA_SUCCESS)
    SAME(InvalidValue, CUDA_ERROR_INVALID_VALUE)
    SAME(OutOfMemory, CUDA_ERROR_OUT_OF_MEMORY)
    SAME(NotInitialized, CUDA_ERROR_NOT_INITIALIZED)
    SAME(StubLibrary, CUDA_ERROR_STUB_LIBRARY)
    SAME(NoDevice, CUDA_ERROR_NO_DEVICE)
    SAME(InvalidDevice, CUDA_ERROR_INVALID_DEVICE)
    SAME(InvalidImage, CUDA_ERROR_INVALID_IMAGE)
    SAME(InvalidContext, CUDA_ERROR_INVALID_CONTEXT)
    SAME(NoBinaryForGpu, CUDA_ERROR_NO_BINARY_FOR_GPU)
    SAME(PeerAccessUnsupported, CUDA_ERROR_PEER_ACCESS_UNSUPPORTED)
    SAME(InvalidPtx, CUDA_ERROR_INVALID_PTX)
    SAME(UnsupportedPtxVersion, CUDA_ERROR_UNSUPPORTED_PTX_VERSION)
    SAME(InvalidHandle, CUDA_ERROR_INVALID_HANDLE)
    SAME(NotFound, CUDA_ERROR_NOT_FOUND)
    SAME(NotReady, CUDA_ERROR_NOT_READY)
    SAME(IllegalAddress, CUDA_ERROR_ILLEGAL_ADDRESS)
    SAME(LaunchOutOfResources, CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES)
    SAME(LaunchTimeout, CUDA_ERROR_LAUNCH_TIMEOUT)
    SAME(HardwareStackError, CUDA_ERROR_HARDWARE_STACK_ERROR)
    SAME(IllegalInstruction, CUDA_ERROR_ILLEGAL_INSTRUCTION)
    SAME(MisalignedAddress, CUDA_ERROR_MISALIGNED_ADDRESS)
    SAME(InvalidAddressSpace, CUDA_ERROR_INVALID_ADDRESS_SPACE)
    SAME(InvalidPc, CUDA_ERROR_INVALID_PC)
    SAME(LaunchFailed, CUDA_ERROR_LAUNCH_FAILED)
    SAME(CooperativeLaunchTooLarge, CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE)
    SAME(NotPermitted, CUDA_ERROR_NOT_PERMITTED)
  }
  return nullptr;
}

const char *nameOf(DeviceAttribute Value) {
  switch (Value) {
    using enum DeviceAttribute;
    SAME(MaxThreadsPerBlock, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK)
    SAME(MultiprocessorCount, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)
    SAME(KernelTimeout, CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT)
    SAME(CanMapHostMemory, CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY)
    SAME(MaxThreadsPerMultiprocessor,
         CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR)
    SAME(UnifiedAddressing, CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING)
    SAME(ComputeCapabilityMajor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
    SAME(ComputeCapabilityMinor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)
    SAME(MaxRegistersPerMultiprocessor,
         CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR)
    SAME(HostNativeAtomics, CU_DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED)
    SAME(CooperativeLaunch, CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH)
    SAME(MaxBlocksPerMultiprocessor,
         CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR)
  }
  return nullptr;
}

const char *nameOf(FunctionAttribute Value) {
  switch (Value) {
    using enum FunctionAttribute;
    SAME(MaxThreadsPerBlock, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)
    SAME(LocalBytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES)
    SAME(Registers, CU_FUNC_ATTRIBUTE_NUM_REGS)
  }
  return nullptr;
}

const char *nameOf(Limit Value) {
  switch (Value) { SAME(Limit::StackSize, CU_LIMIT_STACK_SIZE) }
  return nullptr;
}

const char *nameOf(JitOption Value) {
  switch (Value) {
    using enum JitOption;
    SAME(MaxRegisters, CU_JIT_MAX_REGISTERS)
    SAME(ErrorLog, CU_JIT_ERROR_LOG_BUFFER)
    SAME(ErrorLogSize, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)
  }
  return nullptr;
}

static_assert(HostAllocPortable == CU_MEMHOSTALLOC_PORTABLE);
static_assert(HostAllocDeviceMap == CU_MEMHOSTALLOC_DEVICEMAP);
static_assert(StreamNonBlocking == CU_STREAM_NON_BLOCKING);

int main() {
  int Status = 0;
  for (unsigned Code = 0; Code != CUDA_ERROR_UNKNOWN; ++Code) {
    const char *Name = nameOf(static_cast<Result>(Code));
    const auto *Known = mpi2gpu::sim::findStatus(static_cast<Result>(Code));
    if (Name && (!Known || Known->Name != std::string_view(Name))) {
      std::printf("the simulator misnames %s\n", Name);
      Status = 1;
    }
  }
  return Status;
}
