// What Clang calls for an atomic object that no instruction is wide enough for.
// One lock serves them all, and gives every order that can be asked for.

#include "platform/Lock.h"

#include <string.h>

using namespace mpi2gpu;

MPI2GPU_SHARED static platform::Lock Guard;

// Their own names are builtins.
void atomicLoad(size_t, void *, void *, int) asm("__atomic_load");
void atomicStore(size_t, void *, void *, int) asm("__atomic_store");
void atomicExchange(size_t, char *, char *, char *,
                    int) asm("__atomic_exchange");
bool atomicCompareExchange(size_t, void *, void *, void *, int,
                           int) asm("__atomic_compare_exchange");
bool atomicIsLockFree(size_t, void *) asm("__atomic_is_lock_free");

void atomicLoad(size_t Size, void *Object, void *Result, int) {
  platform::LockGuard Locked(Guard);
  memcpy(Result, Object, Size);
}

void atomicStore(size_t Size, void *Object, void *Value, int) {
  platform::LockGuard Locked(Guard);
  memcpy(Object, Value, Size);
}

void atomicExchange(size_t Size, char *Object, char *Value, char *Result, int) {
  platform::LockGuard Locked(Guard);
  // Byte by byte, since the value and the result may be one object.
  for (size_t Index = 0; Index < Size; ++Index) {
    char Old = Object[Index];
    Object[Index] = Value[Index];
    Result[Index] = Old;
  }
}

bool atomicCompareExchange(size_t Size, void *Object, void *Expected,
                           void *Desired, int, int) {
  platform::LockGuard Locked(Guard);
  bool Equal = memcmp(Object, Expected, Size) == 0;
  memcpy(Equal ? Object : Expected, Equal ? Desired : Object, Size);
  return Equal;
}

bool atomicIsLockFree(size_t Size, void *Object) {
  return Size <= 8 && __builtin_popcountl(Size) == 1 &&
         reinterpret_cast<uintptr_t>(Object) % Size == 0;
}
