// As MPI 4.0 allows, these work before MPI_Init and after MPI_Finalize too.

#include "mpi/Info.h"

#include "mpi/Text.h"

namespace mpi2gpu::mpi {

static void release(const Info::Entry &Unused) {
  platform::release(Unused.Key);
  platform::release(Unused.Value);
}

Info::~Info() {
  for (const Entry &Each : Entries)
    release(Each);
}

[[gnu::noinline]] Info::Entry *Info::find(const char *Key) const {
  for (Entry &Each : Entries)
    if (isSameText(Each.Key, Key))
      return &Each;
  return nullptr;
}

const char *Info::get(const char *Key) const {
  const Entry *Found = find(Key);
  return Found ? Found->Value : nullptr;
}

[[gnu::noinline]] void Info::set(const char *Key, const char *Value) {
  Entry *Found = find(Key);
  if (!Found) {
    Entries.append({keepText(Key, lengthOf(Key)), nullptr});
    Found = &Entries.back();
  }
  platform::release(Found->Value);
  Found->Value = keepText(Value, lengthOf(Value));
}

bool Info::remove(const char *Key) {
  Entry *Found = find(Key);
  if (!Found)
    return false;
  release(*Found);
  Entries.erase(Found);
  return true;
}

const char *findHint(MPI_Info Hints, const char *Key) {
  // None of the keys of MPI_INFO_ENV is a hint.
  const Info *Found = Infos::find(Hints);
  return Found ? Found->get(Key) : nullptr;
}

} // namespace mpi2gpu::mpi

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

/// Sets a key to `Count` strings that lie end to end, with spaces between them.
/// Returns where they end.
static const char *setWords(Info &Object, const char *Key, const char *Words,
                            uint32_t Count) {
  const char *End = Words;
  for (; Count > 0; --Count)
    End += lengthOf(End) + 1;
  if (End == Words)
    return End;
  const size_t Length = core::min<size_t>(End - Words, MPI_MAX_INFO_VAL) - 1;
  char *Value = keepText(Words, Length);
  for (size_t Index = 0; Index < Length; ++Index)
    if (!Value[Index])
      Value[Index] = ' ';
  Object.set(Key, Value);
  platform::release(Value);
  return End;
}

[[gnu::noinline, gnu::cold]] static Info *describeJob() {
  auto *Job = new Info;
  const abi::Launch &Launch = platform::launch();
  const char *Arguments = setWords(*Job, "command", Launch.Arguments, 1);
  setWords(*Job, "argv", Arguments, Launch.ArgumentCount - 1);

  char Digits[sizeof "4294967295"] = {};
  char *First = Digits + sizeof Digits - 1;
  for (uint32_t Rest = Launch.RankCount; Rest > 0; Rest /= 10)
    *--First = '0' + Rest % 10;
  Job->set("maxprocs", First);
  return Job;
}

static Info *enterToChange(const char *Name, MPI_Info Handle) {
  enterAtAnyTime(Name);
  Info *Found = Infos::find(Handle);
  if (Handle == MPI_INFO_ENV)
    reject(MPI_ERR_INFO, "MPI_INFO_ENV can only be read");
  else if (!Found)
    rejectHandle(MPI_ERR_INFO, "info object", Handle, Handle == MPI_INFO_NULL);
  return Found;
}

static const Info *enterToRead(const char *Name, MPI_Info Handle) {
  static Info *Environment;
  if (Handle != MPI_INFO_ENV)
    return enterToChange(Name, Handle);
  enterAtAnyTime(Name);
  if (!Environment)
    Environment = describeJob();
  return Environment;
}

[[gnu::noinline]] static bool checkText(int Class, const char *What,
                                        const char *Text, size_t Shortest,
                                        size_t Longest) {
  if (!Text)
    return reject(Class, "%s is a null pointer", What);
  const size_t Length = lengthOf(Text);
  return (Length >= Shortest && Length <= Longest) ||
         reject(Class, "the %s has %zu characters, outside %zu to %zu", What,
                Length, Shortest, Longest);
}

static bool checkKey(const char *Key) {
  return checkText(MPI_ERR_INFO_KEY, "key", Key, 1, MPI_MAX_INFO_KEY - 1);
}

int MPI_Info_create(MPI_Info *Made) {
  enterAtAnyTime(__func__);
  if (!checkPointer(Made, "info"))
    return raiseError();
  *Made = Infos::add(new Info);
  return MPI_SUCCESS;
}

int MPI_Info_dup(MPI_Info Handle, MPI_Info *Made) {
  const Info *Object = enterToRead(__func__, Handle);
  if (!Object || !checkPointer(Made, "newinfo"))
    return raiseError();
  auto *Copy = new Info;
  for (const Info::Entry &Each : Object->entries())
    Copy->set(Each.Key, Each.Value);
  *Made = Infos::add(Copy);
  return MPI_SUCCESS;
}

int MPI_Info_free(MPI_Info *Handle) {
  enterAtAnyTime(__func__);
  const Info *Object =
      checkPointer(Handle, "info") ? enterToChange(__func__, *Handle) : nullptr;
  if (!Object)
    return raiseError();
  Infos::remove(*Handle);
  delete Object;
  *Handle = MPI_INFO_NULL;
  return MPI_SUCCESS;
}

int MPI_Info_set(MPI_Info Handle, const char *Key, const char *Value) {
  Info *Object = enterToChange(__func__, Handle);
  if (!Object || !checkKey(Key) ||
      !checkText(MPI_ERR_INFO_VALUE, "value", Value, 0, MPI_MAX_INFO_VAL - 1))
    return raiseError();
  Object->set(Key, Value);
  return MPI_SUCCESS;
}

int MPI_Info_delete(MPI_Info Handle, const char *Key) {
  Info *Object = enterToChange(__func__, Handle);
  return leave(
      Object && checkKey(Key) &&
      (Object->remove(Key) ||
       reject(MPI_ERR_INFO_NOKEY, "the info object has no key \"%s\"", Key)));
}

int MPI_Info_get(MPI_Info Handle, const char *Key, int Room, char *Value,
                 int *Flag) {
  const Info *Object = enterToRead(__func__, Handle);
  if (!Object || !checkKey(Key) || !checkPointer(Value, "value") ||
      !checkNotNegative(Room, "valuelen"))
    return raiseError();
  const char *Found = Object->get(Key);
  if (Found)
    writeText(Value, Found, lengthOf(Found, Room));
  return leave(give(Flag, Found != nullptr, "flag"));
}

int MPI_Info_get_valuelen(MPI_Info Handle, const char *Key, int *Length,
                          int *Flag) {
  const Info *Object = enterToRead(__func__, Handle);
  if (!Object || !checkKey(Key) || !checkPointer(Length, "valuelen"))
    return raiseError();
  const char *Found = Object->get(Key);
  if (Found)
    *Length = lengthOf(Found);
  return leave(give(Flag, Found != nullptr, "flag"));
}

int MPI_Info_get_nkeys(MPI_Info Handle, int *Count) {
  const Info *Object = enterToRead(__func__, Handle);
  return leave(Object && give(Count, Object->entries().size(), "nkeys"));
}

int MPI_Info_get_nthkey(MPI_Info Handle, int Index, char *Key) {
  const Info *Object = enterToRead(__func__, Handle);
  if (!Object || !checkPointer(Key, "key"))
    return raiseError();
  const int Count = Object->entries().size();
  if (Index < 0 || Index >= Count)
    return leave(reject(MPI_ERR_ARG, "n is %d, and the info object has %d keys",
                        Index, Count));
  const char *Found = Object->entries()[Index].Key;
  writeText(Key, Found, lengthOf(Found));
  return MPI_SUCCESS;
}
