// FORALL and WHERE evaluate everything before they assign anything. Where the
// sizes vary, Flang's code keeps the values and their destinations here.

#include "fortran/DerivedType.h"

#include <stdlib.h>

namespace mpi2gpu::fortran {
namespace {

struct Saved {
  Place At;
  Descriptor **Items;
  size_t Count, Capacity;
};

} // namespace

static void *resize(void *Old, size_t Size, Place At) {
  void *Room = realloc(Old, Size);
  if (!Room)
    fail(At, "no memory for FORALL or WHERE; give ranks more with --heap-size");
  return Room;
}

static Saved *create(Place At) {
  auto *Made = static_cast<Saved *>(resize(nullptr, sizeof(Saved), At));
  *Made = {At, nullptr, 0, 0};
  return Made;
}

/// Has room for a descriptor like `Like`, and no more.
static Descriptor &append(Saved &To, const Descriptor &Like) {
  if (To.Count == To.Capacity) {
    To.Capacity = 2 * To.Count + 16;
    To.Items = static_cast<Descriptor **>(resize(
        static_cast<void *>(To.Items), To.Capacity * sizeof(void *), To.At));
  }
  size_t Size =
      offsetof(Descriptor, Dims) + (Like.Rank + 1) * sizeof(Dimension);
  To.Items[To.Count] = static_cast<Descriptor *>(resize(nullptr, Size, To.At));
  return *To.Items[To.Count++];
}

extern "C" {

Saved *ENTRY(CreateDescriptorStack)(const char *File, int Line) {
  return create({File, Line});
}

void ENTRY(PushDescriptor)(Saved &To, const Descriptor &Variable) {
  append(To, Variable).become(Variable);
}

void ENTRY(DescriptorAt)(const Saved &From, size_t Index, Descriptor &Result) {
  Result.become(*From.Items[Index]);
}

void ENTRY(DestroyDescriptorStack)(Saved *Old) {
  for (size_t Index = 0; Index < Old->Count; ++Index)
    free(Old->Items[Index]);
  free(static_cast<void *>(Old->Items));
  free(Old);
}

Saved *ENTRY(CreateValueStack)(const char *File, int Line) {
  return create({File, Line});
}

void ENTRY(PushValue)(Saved &To, const Descriptor &Value) {
  clone(append(To, Value), Value, To.At);
}

void ENTRY(ValueAt)(const Saved &From, size_t Index, Descriptor &Result) {
  Result.become(*From.Items[Index]);
}

void ENTRY(DestroyValueStack)(Saved *Old) {
  for (size_t Index = 0; Index < Old->Count; ++Index)
    deallocate(*Old->Items[Index]);
  ENTRY(DestroyDescriptorStack)(Old);
}
}

} // namespace mpi2gpu::fortran
