// The GPU that is simulated: a small one of compute capability 8.0.

#ifndef MPI2GPU_SIMULATOR_MODEL_H
#define MPI2GPU_SIMULATOR_MODEL_H

#include <cstddef>
#include <cstdint>

namespace mpi2gpu::sim {

/// The content of a register, or an address.
using Word = uint64_t;

constexpr unsigned WarpSize = 32;

/// The high bits of a product with this, 2^64 / phi, are a good hash.
constexpr Word HashFactor = 0x9E37'79B9'7F4A'7C15;

constexpr Word alignUp(Word Value, Word Alignment) {
  return (Value + Alignment - 1) & ~(Alignment - 1);
}

namespace model {

constexpr unsigned CapabilityMajor = 8;
constexpr unsigned CapabilityMinor = 0;
/// The newest PTX that loads, as ten times its version.
constexpr unsigned NewestPtx = 90;

constexpr unsigned MostDevices = 8;
constexpr unsigned Multiprocessors = 8;
constexpr unsigned ThreadsPerMultiprocessor = 2048;
constexpr unsigned BlocksPerMultiprocessor = 32;
constexpr unsigned BlocksPerDevice = Multiprocessors * BlocksPerMultiprocessor;
constexpr unsigned RegistersPerMultiprocessor = 65536;
constexpr size_t SharedBytesPerMultiprocessor = 164 << 10;

constexpr unsigned ThreadsPerBlock = 1024;
constexpr unsigned BarriersPerBlock = 16;
constexpr size_t SharedBytesPerBlock = 48 << 10;
constexpr unsigned FewestRegisters = 16;
constexpr unsigned MostRegisters = 255;

constexpr size_t MemoryBytes = size_t{8} << 30;
constexpr size_t ConstantBytes = 64 << 10;
constexpr size_t SectorBytes = 32;

constexpr size_t DefaultStackBytes = 1024;
constexpr size_t LargestStackBytes = 512 << 10;
constexpr size_t StackAlignment = 16;
/// What a call costs beyond its variables. It stands for the return address and
/// saved registers, which ptxas adds and PTX does not show.
constexpr size_t CallOverheadBytes = 32;

/// Every byte of memory that nobody has written.
constexpr uint8_t Poison = 0xA5;
constexpr uint32_t Poison32 = Poison * 0x0101'0101U;

} // namespace model

/// The generic address space. Linux puts nothing at these addresses, so a host
/// that follows a device pointer crashes, as it would with a real GPU.
namespace address {

/// Each thread has a window for its stack, and each block one for its shared
/// memory. On hardware they coincide; here a pointer names its owner.
constexpr Word WindowBytes = 1 << 20;
constexpr Word LocalWindows = 0x0800'0000'0000;
constexpr Word SharedWindows = 0x0900'0000'0000;
constexpr Word AllWindowsBytes = SharedWindows - LocalWindows;

/// Each allocation starts a region of its own, so overruns hit nothing.
constexpr Word Regions = 0x1000'0000'0000;
constexpr Word RegionBytes = model::MemoryBytes;
constexpr unsigned RegionsPerDevice = 1024;
constexpr Word DeviceBytes = RegionsPerDevice * RegionBytes;

constexpr bool isLocal(Word At) { return At - LocalWindows < AllWindowsBytes; }
constexpr bool isShared(Word At) {
  return At - SharedWindows < AllWindowsBytes;
}
constexpr bool isWindowed(Word At) {
  return At - LocalWindows < 2 * AllWindowsBytes;
}
constexpr Word stackTop(unsigned Thread) {
  return LocalWindows + (Thread + 1) * WindowBytes;
}
constexpr Word sharedBase(unsigned Block) {
  return SharedWindows + Block * WindowBytes;
}

} // namespace address
} // namespace mpi2gpu::sim

#endif
