// What a FILE is.
//
// One buffer, made at first use, holds either input that has not been taken or
// output that has not been written. stdout and stderr have none: the host keeps
// their unfinished lines, so that nothing printed is lost in a crash.

#ifndef MPI2GPU_LIBC_STDIO_STREAM_H
#define MPI2GPU_LIBC_STDIO_STREAM_H

#include "support/System.h"

#include <stdio.h>

struct __mpi2gpu_file {
  static constexpr uint32_t Capacity = 4096;
  /// Input starts this far into the buffer, to leave room for `ungetc`.
  static constexpr uint32_t PushbackRoom = 16;

  struct Mode {
    bool Reads, Writes, Appends;
    /// Output goes to the host at once. That serves line buffering too.
    bool Unbuffered;
  };

  /// What stands in for the descriptor of a stream in memory. Only opening one
  /// installs these, so other programs hold none of their code.
  struct MemoryCalls {
    int64_t (*Read)(__mpi2gpu_file &, char *Into, size_t Size);
    int64_t (*Write)(__mpi2gpu_file &, const char *From, size_t Size);
    int64_t (*Seek)(__mpi2gpu_file &, int64_t Offset, int Whence);
    void (*Close)(__mpi2gpu_file &);
  };
  static const MemoryCalls *OnMemory;
  static constexpr int InMemory = -2;

  bool isInMemory() const { return OnMemory && Descriptor == InMemory; }

  /// The next character, without taking it, or EOF.
  int peek() {
    return Next < End || refill() ? static_cast<unsigned char>(Data[Next])
                                  : EOF;
  }
  int take() {
    int Character = peek();
    Next += Character != EOF;
    return Character;
  }
  bool refill();
  size_t read(char *Into, size_t Size);
  int putBack(unsigned char Character);

  /// Returns false, with the stream's error set, if it cannot be written.
  bool startWriting();
  /// Returns how much was taken.
  size_t write(const char *From, size_t Size);

  /// Sets the stream's error, for a write that has just failed.
  void noteFailedWrite();

  /// Writes pending output, and gives unread input back to the file.
  int flush();
  int seek(int64_t Offset, int Whence);
  int64_t tell();

  /// Flushes, and releases the buffer.
  int finish();

  static bool anyHasBuffer() { return FirstWithBuffer; }
  static int flushAll();
  /// What `stdout` is at the start.
  static __mpi2gpu_file &output();

  int Descriptor;
  Mode Use;
  bool AtEnd, Failed;
  /// It is a global, and so not released when it is closed.
  bool IsStandard;
  /// Why an unbuffered write failed. A native stream would have buffered it, so
  /// programs look for the error when they flush or close.
  uint8_t ErrorToRepeat;
  /// Unread input is from `Next` to `End`, and output is the first `Pending`.
  uint32_t Next, End, Pending;
  char *Data;
  __mpi2gpu_file *NextWithBuffer;

private:
  bool makeBuffer();
  bool startReading();
  size_t readDirectly(char *Into, size_t Size);
  size_t writeDirectly(const char *From, size_t Size);
  int writePending();
  int repeatError();
  int64_t seekDirectly(int64_t Offset, int Whence);

  static __mpi2gpu_file *FirstWithBuffer;
};

namespace mpi2gpu::libc {

using Stream = __mpi2gpu_file;

/// The flags of `open` that a mode such as "rb+" means, or -1.
int flagsFor(const char *Mode);

} // namespace mpi2gpu::libc

#endif
