// How I/O statements begin and end, and their specifiers.

#include "fortran/Statement.h"

#include "platform/Host.h"

#include <stdlib.h>
#include <string.h>

namespace mpi2gpu::fortran {

static bool HasUnits;

template <typename T> static T *allocateFor(Place At) {
  void *Room = malloc(sizeof(T));
  if (!Room)
    fail(At,
         "no memory for an I/O statement; give ranks more with --heap-size");
  return static_cast<T *>(Room);
}

[[gnu::noinline]] Statement *Statement::create(Place At) {
  auto *Made = allocateFor<Statement>(At);
  Made->At = At;
  Made->Text = {};
  Made->Records = nullptr;
  Made->Used = 0;
  Made->tell(IoAction::Place, {At.File, At.File ? strlen(At.File) : 0},
             At.Line);
  return Made;
}

void Statement::applyToAllUnits(IoAction Does) {
  if (!HasUnits)
    return;
  Statement *Alone = create({});
  Alone->ask(Does, {}, {});
  free(Alone);
}

[[gnu::noinline]] bool Statement::tell(IoAction Does, abi::Bytes Data,
                                       int64_t First, int64_t Second,
                                       int64_t Third) {
  abi::IoStep Step{Does, {First, Second, Third}, Data.Size};
  if (Used + sizeof Step + Data.Size > sizeof Steps) {
    ask(Does, Data, {}, First, Second, Third);
    return true;
  }
  memcpy(Steps + Used, &Step, sizeof Step);
  memcpy(Steps + Used + sizeof Step, Data.Data, Data.Size);
  Used += sizeof Step + Data.Size;
  return true;
}

[[gnu::noinline]] int64_t Statement::ask(IoAction Does, abi::Bytes Data,
                                         libc::Buffer Reply, int64_t First,
                                         int64_t Second, int64_t Third) {
  abi::IoStep Step{Does, {First, Second, Third}, Data.Size};
  auto Name = uint64_t(this);
  const abi::Bytes Parts[] = {
      platform::bytesOf(Name), {Steps, Used}, platform::bytesOf(Step), Data};
  Used = 0;
  int Earlier = errno;
  errno = 0;
  int64_t Value = libc::callUntilServed(abi::FortranIo, Parts, 4, Reply);
  if (errno == 0) {
    errno = Earlier;
    return Value;
  }
  Steps[libc::smaller(platform::callHost(abi::HostCall(abi::FortranIo), Parts,
                                         1, Steps, sizeof Steps)
                          .Size,
                      sizeof Steps - 1)] = '\0';
  fail({}, Steps);
}

static void closeUnits() { Statement::applyToAllUnits(IoAction::CloseAll); }

[[gnu::noinline]] Statement *Statement::begin(IoStatement Which, int Unit,
                                              abi::Bytes Path) {
  if (!HasUnits)
    HasUnits = atexit(closeUnits) == 0;
  Is = Which;
  tell(IoAction::Begin, Path, int(Which), Unit);
  return this;
}

[[gnu::noinline]] int Statement::end() {
  int Status;
  if (Records) {
    Packed Contents(*Records);
    Status = ask(IoAction::End, {}, {Contents.data(), Records->bytes()});
    if (Is == IoStatement::ListOutput || Is == IoStatement::FormattedOutput)
      Contents.writeBack();
  } else {
    Status = ask(IoAction::End, {}, Text);
  }
  free(Records);
  free(this);
  return Status;
}

static Statement *withFormat(Statement *Made, const char *Format, size_t Length,
                             const Descriptor *Array) {
  if (Array)
    Made->tell(IoAction::Format, {Packed(*Array).data(), Array->bytes()});
  else
    Made->tell(IoAction::Format, {Format, Length});
  return Made;
}

static Statement *onText(char *Text, size_t Length, Place At) {
  Statement *Made = Statement::create(At);
  Made->Text = {Text, Length};
  Made->tell(IoAction::Records, {Text, Length}, Length, 1);
  return Made;
}

static Statement *onRecords(const Descriptor &Records, Place At) {
  Statement *Made = Statement::create(At);
  Made->Records = allocateFor<Descriptor>(At);
  Made->Records->become(Records);
  Made->tell(IoAction::Records, {Packed(Records).data(), Records.bytes()},
             Records.ElementSize, Records.count());
  return Made;
}

extern "C" {

#define ON_UNIT(Name, Which)                                                   \
  [[gnu::noinline]] Statement *IO_ENTRY(Begin##Name)(                          \
      int Unit, const char *File, int Line) {                                  \
    return Statement::create({File, Line})->begin(IoStatement::Which, Unit);   \
  }

#define TRANSFERS(Way)                                                         \
  ON_UNIT(ExternalList##Way, List##Way)                                        \
  ON_UNIT(Unformatted##Way, Unformatted##Way)                                  \
  [[gnu::noinline]] Statement *IO_ENTRY(BeginExternalFormatted##Way)(          \
      const char *Format, size_t Length, const Descriptor *Array, int Unit,    \
      const char *File, int Line) {                                            \
    return withFormat(Statement::create({File, Line}), Format, Length, Array)  \
        ->begin(IoStatement::Formatted##Way, Unit);                            \
  }                                                                            \
  Statement *IO_ENTRY(BeginInternalList##Way)(                                 \
      char *Text, size_t Size, void *, size_t, const char *File, int Line) {   \
    return onText(Text, Size, {File, Line})->begin(IoStatement::List##Way, 0); \
  }                                                                            \
  Statement *IO_ENTRY(BeginInternalArrayList##Way)(                            \
      const Descriptor &Records, void *, size_t, const char *File, int Line) { \
    return onRecords(Records, {File, Line})->begin(IoStatement::List##Way, 0); \
  }                                                                            \
  Statement *IO_ENTRY(BeginInternalFormatted##Way)(                            \
      char *Text, size_t Size, const char *Format, size_t Length,              \
      const Descriptor *Array, void *, size_t, const char *File, int Line) {   \
    return withFormat(onText(Text, Size, {File, Line}), Format, Length, Array) \
        ->begin(IoStatement::Formatted##Way, 0);                               \
  }                                                                            \
  Statement *IO_ENTRY(BeginInternalArrayFormatted##Way)(                       \
      const Descriptor &Records, const char *Format, size_t Length,            \
      const Descriptor *Array, void *, size_t, const char *File, int Line) {   \
    return withFormat(onRecords(Records, {File, Line}), Format, Length, Array) \
        ->begin(IoStatement::Formatted##Way, 0);                               \
  }

TRANSFERS(Output)
TRANSFERS(Input)
ON_UNIT(OpenUnit, Open)
ON_UNIT(Close, Close)
ON_UNIT(Flush, Flush)
ON_UNIT(Backspace, Backspace)
ON_UNIT(Endfile, Endfile)
ON_UNIT(Rewind, Rewind)
ON_UNIT(WaitAll, WaitAll)
ON_UNIT(InquireUnit, InquireUnit)

Statement *IO_ENTRY(BeginOpenNewUnit)(const char *File, int Line) {
  return Statement::create({File, Line})->begin(IoStatement::OpenNewUnit, 0);
}

Statement *IO_ENTRY(BeginInquireFile)(const char *Path, size_t Length,
                                      const char *File, int Line) {
  return Statement::create({File, Line})
      ->begin(IoStatement::InquireFile, 0, {Path, Length});
}

Statement *IO_ENTRY(BeginInquireIoLength)(const char *File, int Line) {
  return Statement::create({File, Line})->begin(IoStatement::InquireLength, 0);
}

int IO_ENTRY(CheckUnitNumberInRange64)(int64_t Unit, bool IsHandled,
                                       char *Message, size_t Length,
                                       const char *File, int Line) {
  constexpr char Problem[] = "the unit's number is out of range";
  if (Unit == int(Unit))
    return 0;
  if (!IsHandled)
    fail({File, Line}, Problem);
  if (Message)
    copyText(Message, Length, Problem, sizeof Problem - 1);
  return EOVERFLOW;
}

int IO_ENTRY(EndIoStatement)(Statement *Io) { return Io->end(); }

void IO_ENTRY(EnableHandlers)(Statement *Io, bool HasStatus, bool HasError,
                              bool HasEnd, bool HasEndOfRecord, bool) {
  Io->tell(IoAction::Handle, {},
           (HasStatus || HasError ? abi::HandlesError : 0) |
               (HasStatus || HasEnd ? abi::HandlesEnd : 0) |
               (HasStatus || HasEndOfRecord ? abi::HandlesEndOfRecord : 0));
}

#define SPECIFIER(Name)                                                        \
  bool IO_ENTRY(Set##Name)(Statement * Io, const char *Value, size_t Length) { \
    return Io->tell(IoAction::Specify, {Value, Length},                        \
                    int(abi::IoSpecifier::Name));                              \
  }
MPI2GPU_IO_SPECIFIERS(SPECIFIER)

bool IO_ENTRY(SetFile)(Statement *Io, const char *Path, size_t Length) {
  return Io->tell(IoAction::File, {Path, Length});
}

bool IO_ENTRY(SetPos)(Statement *Io, int64_t Position) {
  return Io->tell(IoAction::Position, {}, Position);
}

bool IO_ENTRY(SetRec)(Statement *Io, int64_t Record) {
  return Io->tell(IoAction::Record, {}, Record);
}

bool IO_ENTRY(SetRecl)(Statement *Io, size_t Length) {
  return Io->tell(IoAction::RecordLength, {}, Length);
}

bool IO_ENTRY(GetNewUnit)(Statement *Io, void *Unit, int Kind) {
  int64_t Picked = Io->ask(IoAction::GetNewUnit, {}, {});
  if (Picked)
    storeInteger(Unit, Kind, Picked);
  return Picked;
}

size_t IO_ENTRY(GetSize)(Statement *Io) {
  return Io->ask(IoAction::GetSize, {}, {});
}

size_t IO_ENTRY(GetIoLength)(Statement *Io) {
  return Io->ask(IoAction::GetLength, {}, {});
}

void IO_ENTRY(GetIoMsg)(Statement *Io, char *Message, size_t Length) {
  Io->ask(IoAction::GetMessage, {}, {Message, Length}, Length);
}

bool IO_ENTRY(InquireCharacter)(Statement *Io, uint64_t Keyword, char *Text,
                                size_t Length) {
  return Io->ask(IoAction::InquireText, {Text, Length}, {Text, Length},
                 Keyword);
}

bool IO_ENTRY(InquireLogical)(Statement *Io, uint64_t Keyword, bool &Answer) {
  Answer = Io->ask(IoAction::InquireLogical, {}, {}, Keyword);
  return true;
}

bool IO_ENTRY(InquireInteger64)(Statement *Io, uint64_t Keyword, void *Answer,
                                int Kind) {
  storeInteger(Answer, Kind,
               Io->ask(IoAction::InquireNumber, {}, {}, Keyword,
                       loadInteger(Answer, Kind)));
  return true;
}

/// The subroutine of gfortran's, for which -1 means all units.
void ENTRY(Flush)(int Unit) {
  if (Unit == -1)
    return Statement::applyToAllUnits(IoAction::FlushAll);
  Statement *Io = IO_ENTRY(BeginFlush)(Unit, nullptr, 0);
  Io->tell(IoAction::Handle, {}, abi::HandlesError);
  Io->end();
}

void flush_(const int *Unit) { ENTRY(Flush)(Unit ? *Unit : -1); }
}

} // namespace mpi2gpu::fortran
