// A directory is listed whole when it is opened or rewound.

#include "files/Files.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

struct __mpi2gpu_directory {
  char *Path;
  char *Listing;
  size_t Size, Next;
  dirent Current;
};

char *libc::fetchListing(SystemCall Asked, size_t &Size) {
  for (size_t Capacity = 1024;;) {
    auto *Listing = static_cast<char *>(malloc(Capacity));
    Asked.Reply = {Listing, Capacity};
    int64_t Length = Listing ? callSystem(Asked) : -1;
    if (Length >= 0 && size_t(Length) <= Capacity) {
      Size = Length;
      return Listing;
    }
    free(Listing);
    if (Length < 0)
      return nullptr;
    // Other ranks may be adding files.
    Capacity = Length + Length / 4;
  }
}

static bool list(DIR &Directory) {
  Directory.Size = Directory.Next = 0;
  free(Directory.Listing);
  Directory.Listing = fetchListing(
      {LibcCall::ListDirectory, {}, {textOf(Directory.Path)}}, Directory.Size);
  return Directory.Listing;
}

static void destroy(DIR *Directory) {
  free(Directory->Path);
  free(Directory->Listing);
  free(Directory);
}

static DIR *openDirectory(const char *Path) {
  auto *Directory = static_cast<DIR *>(calloc(1, sizeof(DIR)));
  if (!Directory)
    return nullptr;
  Directory->Path = resolvePath(Path, nullptr, PATH_MAX);
  if (Directory->Path && list(*Directory))
    return Directory;
  destroy(Directory);
  return nullptr;
}

static dirent *nextEntry(DIR *Directory) {
  if (Directory->Next >= Directory->Size)
    return nullptr;
  const char *At = Directory->Listing + Directory->Next;
  abi::DirectoryEntry Entry;
  memcpy(&Entry, At, sizeof Entry);
  Directory->Next += sizeof Entry + Entry.NameSize;

  dirent &Current = Directory->Current;
  Current.d_ino = Entry.Inode;
  Current.d_off = Directory->Next;
  Current.d_reclen = sizeof Current;
  Current.d_type = Entry.Type;
  strncpy(Current.d_name, At + sizeof Entry, sizeof Current.d_name - 1);
  return &Current;
}

DIR *opendir(const char *Path) { return openDirectory(Path); }
dirent *readdir(DIR *Directory) { return nextEntry(Directory); }
long telldir(DIR *Directory) { return Directory->Next; }
void seekdir(DIR *Directory, long Position) { Directory->Next = Position; }
void rewinddir(DIR *Directory) { list(*Directory); }

int closedir(DIR *Directory) {
  if (!Directory)
    return fail(EINVAL);
  destroy(Directory);
  return 0;
}

int alphasort(const dirent **A, const dirent **B) {
  return strcmp((*A)->d_name, (*B)->d_name);
}

static bool appendCopy(const dirent &Entry, dirent **&List, int &Count) {
  // The list doubles whenever its length is a power of two.
  if ((Count & (Count - 1)) == 0) {
    void *Longer = realloc(static_cast<void *>(List),
                           larger(2 * Count, 1) * sizeof(dirent *));
    if (!Longer)
      return false;
    List = static_cast<dirent **>(Longer);
  }
  auto *Copy = static_cast<dirent *>(malloc(sizeof Entry));
  if (!Copy)
    return false;
  *Copy = Entry;
  List[Count++] = Copy;
  return true;
}

int scandir(const char *Path, dirent ***Result, int (*Wanted)(const dirent *),
            int (*Compare)(const dirent **, const dirent **)) {
  DIR *Directory = openDirectory(Path);
  if (!Directory)
    return -1;
  dirent **List = nullptr;
  int Count = 0;
  const dirent *Entry = nextEntry(Directory);
  while (Entry &&
         ((Wanted && !Wanted(Entry)) || appendCopy(*Entry, List, Count)))
    Entry = nextEntry(Directory);
  bool IsWhole = !Entry;
  destroy(Directory);
  if (!IsWhole) {
    while (Count)
      free(List[--Count]);
    free(static_cast<void *>(List));
    return fail(ENOMEM);
  }
  if (Compare)
    qsort(static_cast<void *>(List), Count, sizeof(dirent *),
          reinterpret_cast<int (*)(const void *, const void *)>(Compare));
  *Result = List;
  return Count;
}
