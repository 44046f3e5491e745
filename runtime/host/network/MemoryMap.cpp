#include "host/network/MemoryMap.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace mpi2gpu::host {

void MemoryMap::refresh() {
  FILE *List = fopen("/proc/self/maps", "re");
  if (!List) {
    Readable = Writable = {{0, UINTPTR_MAX}};
    return;
  }
  Readable.clear();
  Writable.clear();
  auto Add = [](Ranges &To, Range Next) {
    if (To.empty() || To.back().End < Next.Start)
      To.push_back(Next);
    else
      To.back().End = std::max(To.back().End, Next.End);
  };
  // A line begins "7f00-7f10 rw-p".
  char *Line = nullptr;
  for (size_t Capacity = 0; getline(&Line, &Capacity, List) > 0;) {
    char *Rest;
    uintptr_t Start = strtoull(Line, &Rest, 16);
    uintptr_t End = strtoull(Rest + 1, &Rest, 16);
    if (Rest[1] == 'r')
      Add(Readable, {Start, End});
    if (Rest[2] == 'w')
      Add(Writable, {Start, End});
  }
  free(Line);
  fclose(List);
}

bool MemoryMap::allows(const Ranges &Known, const void *Start,
                       uint64_t Length) {
  uintptr_t First = reinterpret_cast<uintptr_t>(Start), End;
  if (__builtin_add_overflow(First, Length, &End))
    return false;
  auto IsKnown = [&] {
    auto Around = std::ranges::upper_bound(Known, First, {}, &Range::End);
    return Around != Known.end() && Around->Start <= First &&
           End <= Around->End;
  };
  if (Length == 0 || IsKnown())
    return true;
  refresh();
  return IsKnown();
}

} // namespace mpi2gpu::host
