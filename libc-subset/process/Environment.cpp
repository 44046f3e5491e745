// The environment starts as the one that all ranks share. A rank copies the
// array when it first changes it, and an entry when it first looks it up, since
// programs write to what getenv returns.

#include "platform/Heap.h"
#include "platform/Platform.h"
#include "process/Process.h"
#include "support/System.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

char **environ;

/// The array that this file last made. The program may have set another since.
static char **OwnArray;

static size_t nameLength(const char *Entry) { return strcspn(Entry, "="); }

/// The index of the entry for `Name`, which ends at any '=', or else of the
/// array's end.
[[gnu::noinline]] static size_t indexOf(const char *Name) {
  size_t Length = nameLength(Name);
  size_t Index = 0;
  for (; environ && environ[Index]; ++Index)
    if (strncmp(environ[Index], Name, Length) == 0 &&
        environ[Index][Length] == '=')
      break;
  return Index;
}

/// Makes the array the rank's own, with room for one more entry.
[[gnu::noinline]] static bool takeArray() {
  size_t Count = 0;
  while (environ && environ[Count])
    ++Count;
  auto **Copy =
      static_cast<char **>(platform::allocate((Count + 2) * sizeof(char *)));
  if (!Copy)
    return false;
  for (size_t Index = 0; Index < Count; ++Index)
    Copy[Index] = environ[Index];
  Copy[Count] = Copy[Count + 1] = nullptr;
  platform::release(OwnArray);
  environ = OwnArray = Copy;
  return true;
}

static int put(char *Entry) {
  if (!Entry || !takeArray())
    return fail(ENOMEM);
  environ[indexOf(Entry)] = Entry;
  return 0;
}

static bool isName(const char *Name) {
  return Name && *Name && !Name[nameLength(Name)];
}

static int removeVariable(const char *Name) {
  if (!isName(Name))
    return fail(EINVAL);
  while (findVariable(Name)) {
    if (!takeArray())
      return fail(ENOMEM);
    for (char **Entry = environ + indexOf(Name); *Entry; ++Entry)
      Entry[0] = Entry[1];
  }
  return 0;
}

static bool isShared(const char *Entry) {
  for (char *const *Shared = platform::launch().Environment; *Shared; ++Shared)
    if (*Shared == Entry)
      return true;
  return false;
}

/// The rank's lasting copy of a shared entry, or null if there is no room.
static char *ownCopyOf(const char *Shared) {
  struct Copy {
    const char *Original;
    Copy *Next;
    char *text() { return reinterpret_cast<char *>(this + 1); }
  };
  static Copy *Copies;

  for (Copy *Each = Copies; Each; Each = Each->Next)
    if (Each->Original == Shared)
      return Each->text();
  auto *Added = static_cast<Copy *>(
      platform::allocate(sizeof(Copy) + strlen(Shared) + 1));
  if (!Added)
    return nullptr;
  *Added = {Shared, Copies};
  Copies = Added;
  return strcpy(Added->text(), Shared);
}

char *libc::findVariable(const char *Name) {
  return environ ? environ[indexOf(Name)] : nullptr;
}

[[gnu::noinline]] char *getenv(const char *Name) {
  char *Entry = isName(Name) ? findVariable(Name) : nullptr;
  if (!Entry)
    return nullptr;
  char *Own = isShared(Entry) ? ownCopyOf(Entry) : nullptr;
  return (Own ? Own : Entry) + strlen(Name) + 1;
}

int setenv(const char *Name, const char *Value, int Overwrite) {
  if (!isName(Name))
    return fail(EINVAL);
  if (!Overwrite && findVariable(Name))
    return 0;
  // The old entry is never released, as the program may still point into it.
  auto *Entry =
      static_cast<char *>(platform::allocate(strlen(Name) + strlen(Value) + 2));
  return put(Entry ? strcat(strcat(strcpy(Entry, Name), "="), Value) : nullptr);
}

int putenv(char *Entry) {
  return Entry[nameLength(Entry)] ? put(Entry) : removeVariable(Entry);
}

int unsetenv(const char *Name) { return removeVariable(Name); }

int clearenv() {
  environ = nullptr;
  return 0;
}
