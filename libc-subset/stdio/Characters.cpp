// Input and output without formats: characters, lines and blocks.

#include "stdio/Stream.h"

#include <stdlib.h>
#include <string.h>

using namespace mpi2gpu::libc;

int fgetc(FILE *File) { return File->take(); }
int getc(FILE *File) { return File->take(); }
int getc_unlocked(FILE *File) { return File->take(); }
int getchar() { return stdin->take(); }
int getchar_unlocked() { return stdin->take(); }

int ungetc(int Character, FILE *File) {
  return Character == EOF ? EOF : File->putBack(Character);
}

size_t fread(void *Into, size_t Size, size_t Count, FILE *File) {
  return Size ? File->read(static_cast<char *>(Into), Size * Count) / Size : 0;
}

/// Reads up to and with `Delimiter`, but at most `Limit` characters.
[[gnu::noinline]] static size_t readLine(Stream &File, char *Into, size_t Limit,
                                         char Delimiter) {
  size_t Length = 0;
  while (Length < Limit && File.peek() != EOF) {
    const char *From = File.Data + File.Next;
    size_t Step = smaller<size_t>(File.End - File.Next, Limit - Length);
    const auto *Found =
        static_cast<const char *>(memchr(From, Delimiter, Step));
    Step = Found ? Found - From + 1 : Step;
    memcpy(Into + Length, From, Step);
    File.Next += Step;
    Length += Step;
    if (Found)
      break;
  }
  return Length;
}

char *fgets(char *Line, int Capacity, FILE *File) {
  if (Capacity <= 0)
    return nullptr;
  size_t Length = readLine(*File, Line, Capacity - 1, '\n');
  if (Length == 0 && Capacity > 1)
    return nullptr;
  Line[Length] = '\0';
  return Line;
}

extern "C" char *gets(char *Line) {
  size_t Length = readLine(*stdin, Line, SIZE_MAX, '\n');
  if (Length == 0)
    return nullptr;
  Line[Length - (Line[Length - 1] == '\n')] = '\0';
  return Line;
}

static ssize_t readWholeLine(char **Line, size_t *Capacity, char Delimiter,
                             Stream &File) {
  if (!Line || !Capacity)
    return fail(EINVAL);
  if (!*Line)
    *Capacity = 0;
  size_t Length = 0;
  for (;;) {
    if (Length + 1 >= *Capacity) {
      constexpr size_t FirstCapacity = 120;
      size_t Wanted = *Capacity < FirstCapacity ? FirstCapacity : 2 * *Capacity;
      void *Longer = realloc(*Line, Wanted);
      if (!Longer)
        return -1;
      *Line = static_cast<char *>(Longer);
      *Capacity = Wanted;
    }
    Length += readLine(File, *Line + Length, *Capacity - Length - 1, Delimiter);
    if (Length == 0)
      return -1;
    if (Length + 1 < *Capacity || (*Line)[Length - 1] == Delimiter)
      break;
  }
  (*Line)[Length] = '\0';
  return Length;
}

ssize_t getdelim(char **Line, size_t *Capacity, int Delimiter, FILE *File) {
  return readWholeLine(Line, Capacity, Delimiter, *File);
}

ssize_t getline(char **Line, size_t *Capacity, FILE *File) {
  return readWholeLine(Line, Capacity, '\n', *File);
}

[[gnu::noinline]] static int putSlowly(char Character, Stream &File) {
  return File.write(&Character, 1) ? static_cast<unsigned char>(Character)
                                   : EOF;
}

[[gnu::noinline]] int fputc(int Character, FILE *File) {
  if (File->Pending == 0 || File->Pending == Stream::Capacity)
    return putSlowly(Character, *File);
  File->Data[File->Pending++] = Character;
  return static_cast<unsigned char>(Character);
}

int putc(int Character, FILE *File) { return fputc(Character, File); }
int putc_unlocked(int Character, FILE *File) { return fputc(Character, File); }
int putchar(int Character) { return fputc(Character, stdout); }
int putchar_unlocked(int Character) { return fputc(Character, stdout); }

int fputs(const char *Text, FILE *File) {
  size_t Length = strlen(Text);
  return File->write(Text, Length) == Length ? 1 : EOF;
}

size_t fwrite(const void *From, size_t Size, size_t Count, FILE *File) {
  return Size
             ? File->write(static_cast<const char *>(From), Size * Count) / Size
             : 0;
}
