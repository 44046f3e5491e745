// How a program starts and stops, its command line and its environment.

#include "fortran/Descriptor.h"
#include "platform/Host.h"
#include "platform/Report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

namespace mpi2gpu::fortran {

static int WordCount;
static char **Words;

/// The values of STATUS= that the standard gives.
enum Status { TooLong = -1, Given = 0, Missing = 1 };

/// `Text` is null if there is none.
static Status give(const char *Text, const Descriptor *Value,
                   const Descriptor *Length) {
  size_t Size = Text ? strlen(Text) : 0;
  if (isPresent(Length))
    Length->setInteger(0, Size);
  bool Fits = !isPresent(Value) ||
              copyText(Value->Base, Value->ElementSize, Text, Size);
  return !Text ? Missing : Fits ? Given : TooLong;
}

static const char *word(int Index) {
  return Index >= 0 && Index < WordCount ? Words[Index] : nullptr;
}

/// Often every rank stops with the same words, which are shown once.
static void announceStop(bool IsError, const char *Text, size_t Length) {
  const char *Statement = IsError ? "ERROR STOP " : "STOP ";
  platform::callHost(
      abi::HostCall::Complain,
      {{Statement, strlen(Statement)}, {Text, Length}, {"\n", 1}});
}

extern "C" {

void ENTRY(ProgramStart)(int Count, char **Arguments, char **, const void *) {
  WordCount = Count;
  Words = Arguments;
}

/// `exit` closes the units.
void ENTRY(ProgramEndStatement)() {}

void ENTRY(StopStatement)(int Code, bool IsError, bool IsQuiet) {
  char Digits[16];
  if (!IsQuiet && (Code || IsError))
    announceStop(IsError, Digits,
                 platform::writeMessage(Digits, sizeof Digits, "%d", Code));
  exit(Code);
}

void ENTRY(StopStatementText)(const char *Text, size_t Length, bool IsError,
                              bool IsQuiet) {
  if (!IsQuiet)
    announceStop(IsError, Text, Length);
  exit(IsError);
}

void ENTRY(Exit)(int Code) { exit(Code); }
void ENTRY(Abort)() { abort(); }

void ENTRY(ReportFatalUserError)(const char *Problem, const char *File,
                                 int Line) {
  fail({File, Line}, Problem);
}

int ENTRY(ArgumentCount)() { return WordCount ? WordCount - 1 : 0; }
int iargc_() { return ENTRY(ArgumentCount)(); }

int ENTRY(GetCommandArgument)(int Index, const Descriptor *Value,
                              const Descriptor *Length, const Descriptor *,
                              const char *, int) {
  return give(word(Index), Value, Length);
}

void getarg_(const int &Index, char *Value, size_t Room) {
  const char *Text = word(Index);
  copyText(Value, Room, Text, Text ? strlen(Text) : 0);
}

int ENTRY(GetCommand)(const Descriptor *Value, const Descriptor *Length,
                      const Descriptor *, const char *File, int Line) {
  Descriptor Joined;
  Joined.establish(Type::Character1, 1, 0, Descriptor::Plain);
  for (int Index = 0; Index < WordCount; ++Index)
    Joined.ElementSize += strlen(Words[Index]) + 1;
  Joined.allocate({File, Line});
  *Joined.Base = '\0';
  for (int Index = 0, Used = 0; Index < WordCount; ++Index)
    Used += sprintf(Joined.Base + Used, Index ? " %s" : "%s", Words[Index]);
  Status Result = give(Joined.Base, Value, Length);
  free(Joined.Base);
  return Result;
}

int ENTRY(GetEnvVariable)(const Descriptor &Name, const Descriptor *Value,
                          const Descriptor *Length, bool Trims,
                          const Descriptor *, const char *, int) {
  return give(getenv(TextForC(Name.Base, Name.ElementSize, Trims)), Value,
              Length);
}

int ENTRY(GetPID)() { return getpid(); }

int ENTRY(GetCwd)(const Descriptor &Value, const char *, int) {
  char *Folder = getcwd(nullptr, 0);
  Status Result = give(Folder, &Value, nullptr);
  free(Folder);
  return Result;
}

int ENTRY(Chdir)(const char *Folder) { return chdir(Folder); }

int ENTRY(Hostnm)(const Descriptor &Value, const char *, int) {
  char Name[256];
  return give(gethostname(Name, sizeof Name) == 0 ? Name : nullptr, &Value,
              nullptr);
}
}

} // namespace mpi2gpu::fortran
