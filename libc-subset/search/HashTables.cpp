// Tables of a fixed size, with linear probing.

#include "support/System.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

using namespace mpi2gpu::libc;

static hsearch_data SharedTable;

static bool isOddPrime(uint64_t Number) {
  for (uint64_t Divisor = 3; Divisor * Divisor <= Number; Divisor += 2)
    if (Number % Divisor == 0)
      return false;
  return true;
}

/// A table holds as many entries as glibc's, which programs come to rely on.
static bool create(size_t Count, hsearch_data *Table) {
  if (!Table || Count > INT32_MAX) {
    errno = Table ? ENOMEM : EINVAL;
    return false;
  }
  if (Table->table)
    return false;
  unsigned Size = larger<unsigned>(Count, 3) | 1;
  while (!isOddPrime(Size))
    Size += 2;
  *Table = {static_cast<ENTRY *>(calloc(Size, sizeof(ENTRY))), Size};
  return Table->table;
}

static uint32_t hashOf(const char *Key) {
  uint64_t Hash = 0;
  for (; *Key; ++Key)
    Hash = (Hash + static_cast<unsigned char>(*Key)) * 0x9E3779B97F4A7C15;
  return Hash >> 32;
}

static ENTRY *search(ENTRY Item, ACTION Action, hsearch_data &Table) {
  unsigned Index = Table.table ? hashOf(Item.key) % Table.size : 0;
  for (unsigned Probe = 0; Table.table && Probe < Table.size; ++Probe) {
    ENTRY &Slot = Table.table[Index];
    if (!Slot.key) {
      if (Action != ENTER)
        break;
      ++Table.filled;
      Slot = Item;
      return &Slot;
    }
    if (strcmp(Slot.key, Item.key) == 0)
      return &Slot;
    Index = Index + 1 == Table.size ? 0 : Index + 1;
  }
  return failNull(Action == ENTER ? ENOMEM : ESRCH);
}

static void destroy(hsearch_data &Table) {
  free(Table.table);
  Table = {};
}

int hcreate(size_t Count) { return create(Count, &SharedTable); }
int hcreate_r(size_t Count, hsearch_data *Table) {
  return create(Count, Table);
}

ENTRY *hsearch(ENTRY Item, ACTION Action) {
  return search(Item, Action, SharedTable);
}
int hsearch_r(ENTRY Item, ACTION Action, ENTRY **Found, hsearch_data *Table) {
  *Found = search(Item, Action, *Table);
  return *Found != nullptr;
}

void hdestroy() { destroy(SharedTable); }
void hdestroy_r(hsearch_data *Table) { destroy(*Table); }
