// Fortran's I/O statements, which the host carries out with Flang's library.
//
// Compiled code makes a statement out of several calls. The rank records each
// as a step, and sends them when it needs an answer, so that a whole WRITE is
// one request. A request is the statement's 64-bit name, and then steps, each
// followed by its bytes. The reply is that of the last step.
//
// An error that the program does not handle gives EIO. The reply to any later
// request is then the message with which the job must end.

#ifndef MPI2GPU_ABI_FORTRANCALLS_H
#define MPI2GPU_ABI_FORTRANCALLS_H

#include "abi/LibcCalls.h"

namespace mpi2gpu::abi {

/// Past all calls of libc-subset.
constexpr auto FortranIo = LibcCall{0x200};

/// Comments give: (numbers) bytes -> the reply's bytes. An item is (its type in
/// ISO_Fortran_binding.h, the size of an element, how many) and its elements.
enum class IoAction : uint64_t {
  Place,        ///< (line) the source file
  Format,       ///< the format
  Records,      ///< (length, how many) the contents of an internal unit
  Begin,        ///< (`IoStatement`, unit) for `InquireFile`, the path
  Handle,       ///< (`IoHandler`s)
  Specify,      ///< (`IoSpecifier`) its value
  File,         ///< the path
  Position,     ///< (POS=)
  Record,       ///< (REC=)
  RecordLength, ///< (RECL=)
  Output,       ///< an item
  /// An item -> its elements. Zeros stand for those that are left out.
  Input,
  MemberName,  ///< the name of the next member of a namelist
  MemberBound, ///< (lower bound, extent) for each of its dimensions
  Member,      ///< an item
  OutputGroup, ///< the namelist's name
  InputGroup,  ///< the namelist's name -> the elements of all members
  GetNewUnit,
  GetSize,
  GetLength,
  GetMessage,     ///< (length) -> the message, if there is one
  InquireText,    ///< (the keyword's hash) the variable -> the variable
  InquireLogical, ///< (the keyword's hash)
  InquireNumber,  ///< (the keyword's hash, the variable)
  /// -> the contents of an internal unit that was written. The value is IOSTAT.
  End,
  FlushAll,
  CloseAll,
};

struct IoStep {
  IoAction Does;
  int64_t Numbers[3];
  uint64_t Size;
};

enum class IoStatement {
  ListOutput,
  ListInput,
  FormattedOutput,
  FormattedInput,
  UnformattedOutput,
  UnformattedInput,
  Open,
  OpenNewUnit,
  Close,
  Flush,
  Backspace,
  Endfile,
  Rewind,
  WaitAll,
  InquireUnit,
  InquireFile,
  InquireLength,
};

enum IoHandler { HandlesError = 1, HandlesEnd = 2, HandlesEndOfRecord = 4 };

/// The specifiers whose value is a keyword.
#define MPI2GPU_IO_SPECIFIERS(EACH)                                            \
  EACH(Access)                                                                 \
  EACH(Action)                                                                 \
  EACH(Advance)                                                                \
  EACH(Asynchronous)                                                           \
  EACH(Blank)                                                                  \
  EACH(Carriagecontrol)                                                        \
  EACH(Convert)                                                                \
  EACH(Decimal)                                                                \
  EACH(Delim)                                                                  \
  EACH(Encoding)                                                               \
  EACH(Form)                                                                   \
  EACH(Pad)                                                                    \
  EACH(Position)                                                               \
  EACH(Round)                                                                  \
  EACH(Sign)                                                                   \
  EACH(Status)

enum class IoSpecifier {
#define MPI2GPU_ENUMERATOR(Name) Name,
  MPI2GPU_IO_SPECIFIERS(MPI2GPU_ENUMERATOR)
#undef MPI2GPU_ENUMERATOR
};

} // namespace mpi2gpu::abi

#endif
