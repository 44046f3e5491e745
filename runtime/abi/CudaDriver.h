// The part of the CUDA driver API that the `gpu` device calls and the simulator
// provides. It is declared here so that neither needs the CUDA toolkit; a test
// compares it with cuda.h.

#ifndef MPI2GPU_ABI_CUDADRIVER_H
#define MPI2GPU_ABI_CUDADRIVER_H

#include <cstddef>
#include <cstdint>

namespace mpi2gpu::cuda {

using Device = int;
using DevicePointer = unsigned long long;
using Context = struct ContextObject *;
using Module = struct ModuleObject *;
using Function = struct FunctionObject *;
using Stream = struct StreamObject *;

struct Uuid {
  char Bytes[16];
};

enum class Result : unsigned {
  Success = 0,
  InvalidValue = 1,
  OutOfMemory = 2,
  NotInitialized = 3,
  StubLibrary = 34,
  NoDevice = 100,
  InvalidDevice = 101,
  InvalidImage = 200,
  InvalidContext = 201,
  NoBinaryForGpu = 209,
  PeerAccessUnsupported = 217,
  InvalidPtx = 218,
  UnsupportedPtxVersion = 222,
  InvalidHandle = 400,
  NotFound = 500,
  NotReady = 600,
  IllegalAddress = 700,
  LaunchOutOfResources = 701,
  LaunchTimeout = 702,
  HardwareStackError = 714,
  IllegalInstruction = 715,
  MisalignedAddress = 716,
  InvalidAddressSpace = 717,
  InvalidPc = 718,
  LaunchFailed = 719,
  CooperativeLaunchTooLarge = 720,
  NotPermitted = 800,
};

enum class DeviceAttribute : unsigned {
  MaxThreadsPerBlock = 1,
  MultiprocessorCount = 16,
  KernelTimeout = 17,
  CanMapHostMemory = 19,
  MaxThreadsPerMultiprocessor = 39,
  UnifiedAddressing = 41,
  ComputeCapabilityMajor = 75,
  ComputeCapabilityMinor = 76,
  MaxRegistersPerMultiprocessor = 82,
  HostNativeAtomics = 86,
  CooperativeLaunch = 95,
  MaxBlocksPerMultiprocessor = 106,
};

enum class FunctionAttribute : unsigned {
  MaxThreadsPerBlock = 0,
  LocalBytes = 3,
  Registers = 4,
};

enum class Limit : unsigned { StackSize = 0 };

enum class JitOption : unsigned {
  MaxRegisters = 0,
  ErrorLog = 5,
  ErrorLogSize = 6,
};

constexpr unsigned HostAllocPortable = 1;
constexpr unsigned HostAllocDeviceMap = 2;
constexpr unsigned StreamNonBlocking = 1;

} // namespace mpi2gpu::cuda

/// CALL(name, exported symbol, parameters), for types in mpi2gpu::cuda. Every
/// call returns a `Result`.
#define MPI2GPU_CUDA_DRIVER_CALLS(CALL)                                        \
  CALL(init, cuInit, (unsigned))                                               \
  CALL(getErrorName, cuGetErrorName, (Result, const char **))                  \
  CALL(getErrorString, cuGetErrorString, (Result, const char **))              \
  CALL(deviceGetCount, cuDeviceGetCount, (int *))                              \
  CALL(deviceGet, cuDeviceGet, (Device *, int))                                \
  CALL(deviceGetName, cuDeviceGetName, (char *, int, Device))                  \
  CALL(deviceGetUuid, cuDeviceGetUuid_v2, (Uuid *, Device))                    \
  CALL(deviceGetAttribute, cuDeviceGetAttribute,                               \
       (int *, DeviceAttribute, Device))                                       \
  CALL(deviceCanAccessPeer, cuDeviceCanAccessPeer, (int *, Device, Device))    \
  CALL(primaryCtxRetain, cuDevicePrimaryCtxRetain, (Context *, Device))        \
  CALL(ctxSetCurrent, cuCtxSetCurrent, (Context))                              \
  CALL(ctxEnablePeerAccess, cuCtxEnablePeerAccess, (Context, unsigned))        \
  CALL(ctxSetLimit, cuCtxSetLimit, (Limit, size_t))                            \
  CALL(ctxGetLimit, cuCtxGetLimit, (size_t *, Limit))                          \
  CALL(ctxSynchronize, cuCtxSynchronize, ())                                   \
  CALL(moduleLoadDataEx, cuModuleLoadDataEx,                                   \
       (Module *, const void *, unsigned, JitOption *, void **))               \
  CALL(moduleUnload, cuModuleUnload, (Module))                                 \
  CALL(moduleGetFunction, cuModuleGetFunction,                                 \
       (Function *, Module, const char *))                                     \
  CALL(moduleGetGlobal, cuModuleGetGlobal_v2,                                  \
       (DevicePointer *, size_t *, Module, const char *))                      \
  CALL(funcGetAttribute, cuFuncGetAttribute,                                   \
       (int *, FunctionAttribute, Function))                                   \
  CALL(maxActiveBlocks, cuOccupancyMaxActiveBlocksPerMultiprocessor,           \
       (int *, Function, int, size_t))                                         \
  CALL(memGetInfo, cuMemGetInfo_v2, (size_t *, size_t *))                      \
  CALL(memAlloc, cuMemAlloc_v2, (DevicePointer *, size_t))                     \
  CALL(memFree, cuMemFree_v2, (DevicePointer))                                 \
  CALL(memHostAlloc, cuMemHostAlloc, (void **, size_t, unsigned))              \
  CALL(memsetD8, cuMemsetD8_v2, (DevicePointer, unsigned char, size_t))        \
  CALL(memcpyHtoD, cuMemcpyHtoD_v2, (DevicePointer, const void *, size_t))     \
  CALL(memcpyDtoH, cuMemcpyDtoH_v2, (void *, DevicePointer, size_t))           \
  CALL(streamCreate, cuStreamCreate, (Stream *, unsigned))                     \
  CALL(streamQuery, cuStreamQuery, (Stream))                                   \
  CALL(launchCooperativeKernel, cuLaunchCooperativeKernel,                     \
       (Function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,  \
        unsigned, Stream, void **))

#endif
