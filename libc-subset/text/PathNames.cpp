// `dirname`, and `basename` in GNU's form and in POSIX's.

#include <string.h>

static char *lastComponent(const char *Path) {
  const char *Slash = strrchr(Path, '/');
  return const_cast<char *>(Slash ? Slash + 1 : Path);
}

/// Cuts the slashes off the end, but for a path's first character.
static char *withoutEndingSlashes(char *Path) {
  for (size_t Length = strlen(Path); Length > 1 && Path[Length - 1] == '/';)
    Path[--Length] = '\0';
  return Path;
}

char *basename(const char *Path) { return lastComponent(Path); }

extern "C" char *__xpg_basename(char *Path) {
  if (!Path || !*Path)
    return const_cast<char *>(".");
  char *Name = lastComponent(withoutEndingSlashes(Path));
  return *Name ? Name : Path;
}

extern "C" char *dirname(char *Path) {
  char *Name = Path ? lastComponent(withoutEndingSlashes(Path)) : nullptr;
  if (Name == Path)
    return const_cast<char *>(".");
  if (*Name)
    *Name = '\0';
  return withoutEndingSlashes(Path);
}
