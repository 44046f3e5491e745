// The host's C++ library turns mangled names back.

#include "cxx/language/TypeInfo.h"
#include "support/System.h"

#include <cstdlib>
#include <cxxabi.h>

long mpi2gpu::cxx::demangle(const char *Mangled, char *Into, size_t Capacity) {
  long Length = libc::callSystem({libc::LibcCall::Demangle,
                                  {},
                                  {libc::textOf(Mangled)},
                                  {Into, Capacity}});
  if (Length >= 0 && Capacity)
    Into[libc::smaller<size_t>(Length, Capacity - 1)] = '\0';
  return Length;
}

char *__cxxabiv1::__cxa_demangle(const char *Mangled, char *Buffer,
                                 size_t *Capacity, int *Status) {
  enum { Done = 0, NoMemory = -1, NoName = -2, BadArgument = -3 };
  auto Finish = [&](int Outcome, char *Text = nullptr) {
    if (Status)
      *Status = Outcome;
    return Text;
  };
  if (!Mangled || (Buffer && !Capacity))
    return Finish(BadArgument);
  size_t Size = mpi2gpu::cxx::demangle(Mangled, nullptr, 0) + 1;
  if (!Size)
    return Finish(NoName);
  if (!Buffer || *Capacity < Size) {
    void *Larger = realloc(Buffer, Size);
    if (!Larger)
      return Finish(NoMemory);
    Buffer = static_cast<char *>(Larger);
    if (Capacity)
      *Capacity = Size;
  }
  mpi2gpu::cxx::demangle(Mangled, Buffer, Size);
  return Finish(Done, Buffer);
}
