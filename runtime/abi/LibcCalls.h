// What libc-subset and MPI's files ask of the host.
//
// Except for `Print`, a request is a `LibcNumbers` and then bytes; a text among
// those has its terminator. As with a system call, the reply's value is the
// result, or -1 with an errno value. Descriptors, the working directory and the
// umask are the calling rank's own.

#ifndef MPI2GPU_ABI_LIBCCALLS_H
#define MPI2GPU_ABI_LIBCCALLS_H

#include "abi/HostCall.h"

namespace mpi2gpu::abi {

/// Comments give: (numbers) bytes -> the reply's bytes.
enum class LibcCall : uint32_t {
  /// See `PrintRequest`.
  Print = static_cast<uint32_t>(HostCall::FirstLibcCall),
  ParseReal,      ///< (nonzero for a float) characters -> `ParsedReal`
  DescribeError,  ///< (errno value) -> text
  DescribeSignal, ///< (signal) -> text
  Identify,       ///< -> `Identity`
  /// (user) -> four texts: the name, full name, home and shell. The value is
  /// the group.
  DescribeUser,
  Demangle, ///< mangled name -> text
  Entropy,  ///< The value is 32 random bits.

  // `Zone` is "TZ=..." or empty.
  WallClock, ///< The value is nanoseconds since the epoch.
  SplitTime, ///< (seconds, nonzero for UTC) Zone -> `CalendarTime`
  JoinTime,  ///< (nonzero for UTC) `CalendarTime`, Zone -> `CalendarTime`
  PrintTime, ///< (capacity) `CalendarTime`, Zone, format -> text
  /// `CalendarTime`, Zone, format, text -> `CalendarTime`. The value is the
  /// length that was read.
  ParseTime,

  // Flags and values are those of Linux's fnmatch.h, regex.h and glob.h.
  MatchName,       ///< (flags) pattern, name
  CheckExpression, ///< (flags) pattern -> the number of groups, in 64 bits
  MatchExpression, ///< (regcomp's flags, regexec's) pattern, text -> matches
  DescribeExpressionError, ///< (error) -> text
  /// (flags) pattern -> for each unreadable directory, a text of its errno
  /// value as a byte and its path; an empty text; the paths that match. The
  /// value is the reply's length.
  Glob,

  // Calls on a descriptor, which is the first number.
  Close,
  Duplicate, ///< (.., new descriptor or `LowestFree`)
  Read,      ///< (.., offset or `AtPosition`, size) -> data
  Write,     ///< (.., offset or `AtPosition`) data
  Seek,      ///< (.., offset, whence)
  Resize,    ///< (.., size)
  Reserve,   ///< (.., size) Allocates storage, and never shortens the file.
  /// (.., count) `FilePiece`s -> their data, up to the first that is cut short
  ReadPieces,
  WritePieces, ///< (.., count) `FilePiece`s, all their data
  Sync,
  Status, ///< -> `FileStatus`
  /// (nonzero to append from now on). The value is O_RDONLY, O_WRONLY or
  /// O_RDWR.
  AccessMode,
  IsTerminal,

  SetMask, ///< (umask)
  /// (nonzero if a write to a closed pipe is to fail, and not end the job)
  IgnoreBrokenPipes,
  OpenTemporary, ///< Opens a new file, which is gone once it is closed.

  // Calls on a path, which is the first text.
  Open,               ///< (`OpenFlag`s and the access mode, permissions)
  PathStatus,         ///< (nonzero to follow a link) -> `FileStatus`
  Access,             ///< (mode)
  SetMode,            ///< (permissions)
  SetTimes,           ///< (zero for now, seconds of access, of modification)
  DescribeFileSystem, ///< -> `FileSystemStatus`
  Unlink,
  Rename,        ///< .., the new path
  Link,          ///< (nonzero for a symbolic one) .., its target
  ReadLink,      ///< -> characters
  Resolve,       ///< -> the canonical path
  MakeDirectory, ///< (permissions)
  RemoveDirectory,
  ChangeDirectory,
  /// -> for each entry, a `DirectoryEntry` (unaligned) and its name. The value
  /// is the reply's length.
  ListDirectory,
};

struct LibcNumbers {
  int64_t Values[3];
};

/// The error of a call that would have to wait. The rank repeats it later.
constexpr int32_t NotYet = -1;

constexpr int64_t AtPosition = -1;
constexpr int64_t LowestFree = -1;
constexpr int DescriptorLimit = 65536;

/// The most that one `Read` or `Write` moves, so that other ranks get a turn.
constexpr size_t LongestTransfer = 1 << 20;

/// Those of one call have no more than `LongestTransfer` bytes together.
struct FilePiece {
  int64_t Offset;
  uint64_t Size;
};

/// The values of libc-subset's fcntl.h, which are not every host's.
enum OpenFlag : int {
  OpenCreate = 0100,
  OpenExclusive = 0200,
  OpenTruncate = 01000,
  OpenAppend = 02000,
  OpenSynchronous = 010000,
  OpenDirectory = 0200000,
  OpenNoFollow = 0400000,
};

/// Followed by 64-bit words: the arguments, and then the length in bytes of the
/// string of each %s, or `NullString`. After them come the format and those
/// strings, without terminators. The value is the length of the text.
struct PrintRequest {
  static constexpr int32_t ToReply = INT32_MIN;
  static constexpr uint64_t NullString = UINT64_MAX;

  /// Where the text goes.
  int32_t Descriptor;
  /// For %m.
  int32_t Errno;
  uint32_t ArgumentCount;
  uint32_t StringCount;
  uint64_t FormatLength;
};

struct ParsedReal {
  double Value;
  uint32_t Length;
  uint32_t OutOfRange;
};

struct Identity {
  int32_t Process, Parent;
  uint32_t User, EffectiveUser, Group, EffectiveGroup;
  /// Laid out as `struct utsname`.
  char Names[6][65];
};

struct CalendarTime {
  int64_t Seconds;
  int64_t SecondsEastOfUtc;
  /// The members of `struct tm`, from `tm_sec` to `tm_isdst`.
  int32_t Fields[9];
  char ZoneName[20];
};

/// Laid out as libc-subset's `struct stat`.
struct FileStatus {
  struct Time {
    int64_t Seconds, Nanoseconds;
  };
  uint64_t Device, Inode, Links;
  uint32_t Mode, User, Group;
  uint64_t SpecialDevice;
  int64_t Size, BlockSize, Blocks;
  Time Accessed, Modified, Changed;
};

/// Laid out as `struct statfs`, which is the same on every 64-bit host of ours.
struct FileSystemStatus {
  uint64_t Words[15];
};

struct DirectoryEntry {
  uint64_t Inode;
  uint32_t Type;
  /// With the terminator.
  uint32_t NameSize;
};

} // namespace mpi2gpu::abi

#endif
