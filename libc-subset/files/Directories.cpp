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

static bool list(DIR &Directory) {
  Directory.Size = Directory.Next = 0;
  for (size_t Capacity = 1024;;) {
    free(Directory.Listing);
    Directory.Listing = static_cast<char *>(malloc(Capacity));
    if (!Directory.Listing)
      return false;
    int64_t Size = callSystem({.Call = LibcCall::ListDirectory,
                               .Data = {textOf(Directory.Path)},
                               .Reply = {Directory.Listing, Capacity}});
    if (Size < 0)
      return false;
    if (size_t(Size) <= Capacity) {
      Directory.Size = Size;
      return true;
    }
    // Other ranks may be adding files.
    Capacity = Size + Size / 4;
  }
}

static void destroy(DIR *Directory) {
  free(Directory->Path);
  free(Directory->Listing);
  free(Directory);
}

DIR *opendir(const char *Path) {
  auto *Directory = static_cast<DIR *>(calloc(1, sizeof(DIR)));
  if (!Directory)
    return nullptr;
  Directory->Path = resolvePath(Path, nullptr, PATH_MAX);
  if (Directory->Path && list(*Directory))
    return Directory;
  destroy(Directory);
  return nullptr;
}

dirent *readdir(DIR *Directory) {
  if (Directory->Next == Directory->Size)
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

void rewinddir(DIR *Directory) { list(*Directory); }

int closedir(DIR *Directory) {
  if (!Directory)
    return fail(EINVAL);
  destroy(Directory);
  return 0;
}
