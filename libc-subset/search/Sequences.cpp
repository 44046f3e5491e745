// Unsorted arrays, and doubly linked lists.

#include <search.h>
#include <string.h>

static void *find(const void *Key, const void *Base, size_t Count, size_t Size,
                  comparison_fn_t Compare) {
  for (const auto *At = static_cast<const char *>(Base); Count;
       --Count, At += Size)
    if (Compare(Key, At) == 0)
      return const_cast<char *>(At);
  return nullptr;
}

void *lfind(const void *Key, const void *Base, size_t *Count, size_t Size,
            comparison_fn_t Compare) {
  return find(Key, Base, *Count, Size, Compare);
}

void *lsearch(const void *Key, void *Base, size_t *Count, size_t Size,
              comparison_fn_t Compare) {
  if (void *Found = find(Key, Base, *Count, Size, Compare))
    return Found;
  return memcpy(static_cast<char *>(Base) + (*Count)++ * Size, Key, Size);
}

namespace {

/// The start of a structure of the program's own.
struct [[gnu::may_alias]] Links {
  Links *Next, *Previous;
};

} // namespace

void insque(void *Element, void *After) {
  auto *Added = static_cast<Links *>(Element);
  auto *Previous = static_cast<Links *>(After);
  Links *Next = Previous ? Previous->Next : nullptr;
  *Added = {Next, Previous};
  if (Previous)
    Previous->Next = Added;
  if (Next)
    Next->Previous = Added;
}

void remque(void *Element) {
  auto [Next, Previous] = *static_cast<Links *>(Element);
  if (Next)
    Next->Previous = Previous;
  if (Previous)
    Previous->Next = Next;
}
