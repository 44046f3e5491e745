#include "Simulator/Status.h"

#include <algorithm>
#include <iterator>

namespace mpi2gpu::sim {

using enum cuda::Result;

constexpr Status Statuses[] = {
    {Success, "CUDA_SUCCESS", "no error"},
    {InvalidValue, "CUDA_ERROR_INVALID_VALUE", "an argument is invalid"},
    {OutOfMemory, "CUDA_ERROR_OUT_OF_MEMORY", "there is too little memory"},
    {NotInitialized, "CUDA_ERROR_NOT_INITIALIZED", "cuInit was not called"},
    {StubLibrary, "CUDA_ERROR_STUB_LIBRARY", "the driver is a stub"},
    {NoDevice, "CUDA_ERROR_NO_DEVICE", "there is no GPU"},
    {InvalidDevice, "CUDA_ERROR_INVALID_DEVICE", "there is no such GPU"},
    {InvalidImage, "CUDA_ERROR_INVALID_IMAGE", "the module is invalid"},
    {InvalidContext, "CUDA_ERROR_INVALID_CONTEXT", "the context is invalid"},
    {NoBinaryForGpu, "CUDA_ERROR_NO_BINARY_FOR_GPU", "no code suits the GPU"},
    {PeerAccessUnsupported, "CUDA_ERROR_PEER_ACCESS_UNSUPPORTED",
     "the GPUs cannot reach each other's memory"},
    {InvalidPtx, "CUDA_ERROR_INVALID_PTX", "the PTX is invalid"},
    {UnsupportedPtxVersion, "CUDA_ERROR_UNSUPPORTED_PTX_VERSION",
     "the PTX is too new"},
    {InvalidHandle, "CUDA_ERROR_INVALID_HANDLE", "a handle is invalid"},
    {NotFound, "CUDA_ERROR_NOT_FOUND", "there is no such symbol"},
    {NotReady, "CUDA_ERROR_NOT_READY", "a kernel is still running"},
    {IllegalAddress, "CUDA_ERROR_ILLEGAL_ADDRESS", "an address is illegal"},
    {LaunchOutOfResources, "CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES",
     "a block needs too many registers"},
    {LaunchTimeout, "CUDA_ERROR_LAUNCH_TIMEOUT", "the kernel did not end"},
    {HardwareStackError, "CUDA_ERROR_HARDWARE_STACK_ERROR",
     "a thread's stack is broken"},
    {IllegalInstruction, "CUDA_ERROR_ILLEGAL_INSTRUCTION",
     "an instruction is illegal"},
    {MisalignedAddress, "CUDA_ERROR_MISALIGNED_ADDRESS",
     "an address is misaligned"},
    {InvalidAddressSpace, "CUDA_ERROR_INVALID_ADDRESS_SPACE",
     "an address is in the wrong state space"},
    {InvalidPc, "CUDA_ERROR_INVALID_PC", "a thread jumped out of the code"},
    {LaunchFailed, "CUDA_ERROR_LAUNCH_FAILED", "the kernel failed"},
    {CooperativeLaunchTooLarge, "CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE",
     "the grid cannot be resident"},
    {NotPermitted, "CUDA_ERROR_NOT_PERMITTED", "the call is not permitted"},
};

const Status *findStatus(cuda::Result Code) {
  const Status *Found = std::ranges::find(Statuses, Code, &Status::Code);
  return Found == std::end(Statuses) ? nullptr : Found;
}

} // namespace mpi2gpu::sim
