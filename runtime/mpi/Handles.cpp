#include "mpi/Handles.h"

#include "core/Memory.h"
#include "core/Progress.h"
#include "platform/Report.h"

namespace mpi2gpu::mpi {
namespace {

struct Slot {
  /// While the slot is free, the index of the next free one.
  uintptr_t Object;
  /// The handle that the slot has, or last had.
  uint32_t Value;
  HandleKind Kind;
};

constexpr uint32_t MostHandles = 1 << 22;

} // namespace

static Slot *Slots;
static uint32_t Capacity;
/// Equal to `Capacity` if there is none.
static uint32_t FirstFree;

[[gnu::noinline, gnu::cold]] static void grow() {
  if (Capacity == MostHandles)
    platform::abortJob(1,
                       "%s: a rank can hold %u handles, and this one has no "
                       "more; complete or free the requests and other objects "
                       "that it makes",
                       core::CurrentCall, MostHandles);
  uint32_t Larger = core::max<uint32_t>(2 * Capacity, 8);
  Slots = static_cast<Slot *>(
      core::enlarge(Slots, Capacity * sizeof(Slot), Larger * sizeof(Slot)));
  for (; Capacity < Larger; ++Capacity)
    Slots[Capacity] = {Capacity + 1, Capacity, HandleKind::Free};
}

uintptr_t addHandle(HandleKind Kind, void *Object) {
  if (FirstFree == Capacity)
    grow();
  Slot &Taken = Slots[FirstFree];
  uint32_t Value = Taken.Value + MostHandles;
  if (Value > INT32_MAX)
    Value = MostHandles + FirstFree;
  FirstFree = Taken.Object;
  Taken = {uintptr_t(Object), Value, Kind};
  return Value;
}

void *findHandle(HandleKind Kind, uintptr_t Value) {
  uint32_t Index = Value % MostHandles;
  if (Index >= Capacity || Slots[Index].Value != Value ||
      Slots[Index].Kind != Kind)
    return nullptr;
  return reinterpret_cast<void *>(Slots[Index].Object);
}

void *nextObject(HandleKind Kind, uint32_t &Index) {
  while (Index < Capacity)
    if (const Slot &Next = Slots[Index++]; Next.Kind == Kind)
      return reinterpret_cast<void *>(Next.Object);
  return nullptr;
}

void removeHandle(uintptr_t Value) {
  uint32_t Index = Value % MostHandles;
  Slots[Index].Kind = HandleKind::Free;
  Slots[Index].Object = FirstFree;
  FirstFree = Index;
}

} // namespace mpi2gpu::mpi
