// The items of input and output lists, and namelists.

#include "fortran/DerivedType.h"
#include "fortran/Statement.h"

#include <string.h>

namespace mpi2gpu::fortran {
namespace {

/// The procedures of defined I/O that are in scope.
struct DefinedIo {
  size_t Count;
};

struct Namelist {
  struct Member {
    const char *Name;
    const Descriptor &Variable;
  };
  const Member *begin() const { return Members; }
  const Member *end() const { return Members + Count; }

  const char *Name;
  size_t Count;
  const Member *Members;
};

} // namespace

static bool output(Statement *Io, Type Of, const void *Data, size_t Size,
                   size_t Count = 1) {
  return Io->tell(IoAction::Output, {Data, Size * Count}, int(Of), Size, Count);
}

/// A list may leave a variable as it is, so the host needs its value.
static bool input(Statement *Io, Type Of, void *Data, size_t Size,
                  size_t Count = 1) {
  bool Overwrites = Io->Is == IoStatement::UnformattedInput;
  return Io->ask(IoAction::Input, {Data, Overwrites ? 0 : Size * Count},
                 {Data, Size * Count}, int(Of), Size, Count);
}

[[gnu::noinline]] static bool transferIntrinsic(Statement *Io, bool IsInput,
                                                const Descriptor &Item) {
  Packed Elements(Item);
  if (!IsInput)
    return output(Io, Item.Is, Elements.data(), Item.ElementSize, Item.count());
  bool Succeeded =
      input(Io, Item.Is, Elements.data(), Item.ElementSize, Item.count());
  Elements.writeBack();
  return Succeeded;
}

static bool transferComponents(Statement *Io, bool IsInput,
                               const Descriptor &Item) {
  if (!Item.derived())
    return transferIntrinsic(Io, IsInput, Item);
  for (size_t Index = 0, Count = Item.count(); Index < Count; ++Index) {
    for (const Component &Part : Item.derived()->Components) {
      Descriptor Data;
      Part.describe(Data, Item.at(Index));
      if (!transferComponents(Io, IsInput, Data))
        return false;
    }
  }
  return true;
}

static bool transferDerived(Statement *Io, bool IsInput, const Descriptor &Item,
                            const DefinedIo *Procedures) {
  if (Procedures && Procedures->Count)
    fail(Io->At, "ranks have no defined I/O; call the procedure by its name");
  return transferComponents(Io, IsInput, Item);
}

static abi::Bytes nameOf(const char *Name) { return {Name, strlen(Name)}; }

/// Returns the size of all members.
static size_t tellMembers(Statement *Io, const Namelist &Group) {
  size_t Total = 0;
  for (const auto &[Name, Variable] : Group) {
    if (Variable.derived())
      fail(Io->At, "ranks cannot have a derived type in a namelist; list "
                   "variables of intrinsic types");
    Io->tell(IoAction::MemberName, nameOf(Name));
    for (int Index = 0; Index < Variable.Rank; ++Index)
      Io->tell(IoAction::MemberBound, {}, Variable.Dims[Index].Lower,
               Variable.Dims[Index].Extent);
    Io->tell(IoAction::Member, {Packed(Variable).data(), Variable.bytes()},
             int(Variable.Is), Variable.ElementSize, Variable.count());
    Total += Variable.bytes();
  }
  return Total;
}

extern "C" {

#define OUTPUT(Name, Of, T)                                                    \
  [[gnu::noinline]] bool IO_ENTRY(Output##Name)(Statement * Io, T Value) {     \
    return output(Io, Type::Of, &Value, sizeof Value);                         \
  }
OUTPUT(Integer8, Integer1, int8_t)
OUTPUT(Integer16, Integer2, int16_t)
OUTPUT(Integer32, Integer4, int32_t)
OUTPUT(Integer64, Integer8, int64_t)
OUTPUT(Integer128, Integer16, __int128)
OUTPUT(Real32, Real4, float)
OUTPUT(Real64, Real8, double)
OUTPUT(Logical, Logical1, bool)

bool IO_ENTRY(OutputComplex32)(Statement *Io, float Real, float Imaginary) {
  const float Parts[] = {Real, Imaginary};
  return output(Io, Type::Complex4, Parts, sizeof Parts);
}

bool IO_ENTRY(OutputComplex64)(Statement *Io, double Real, double Imaginary) {
  const double Parts[] = {Real, Imaginary};
  return output(Io, Type::Complex8, Parts, sizeof Parts);
}

bool IO_ENTRY(OutputAscii)(Statement *Io, const char *Text, size_t Length) {
  return output(Io, Type::Character1, Text, Length);
}

#define INPUT(Name, Of, Size)                                                  \
  bool IO_ENTRY(Input##Name)(Statement * Io, void *Variable) {                 \
    return input(Io, Type::Of, Variable, Size);                                \
  }
INPUT(Real32, Real4, 4)
INPUT(Real64, Real8, 8)
INPUT(Complex32, Complex4, 8)
INPUT(Complex64, Complex8, 16)
INPUT(Logical, Logical1, 1)

bool IO_ENTRY(InputInteger)(Statement *Io, void *Variable, int Kind) {
  return input(Io, typeOf(Category::Integer, Kind), Variable, Kind);
}

bool IO_ENTRY(InputAscii)(Statement *Io, char *Text, size_t Length) {
  return input(Io, Type::Character1, Text, Length);
}

bool IO_ENTRY(OutputDescriptor)(Statement *Io, const Descriptor &Item) {
  return transferIntrinsic(Io, false, Item);
}

bool IO_ENTRY(InputDescriptor)(Statement *Io, const Descriptor &Item) {
  return transferIntrinsic(Io, true, Item);
}

bool IO_ENTRY(OutputDerivedType)(Statement *Io, const Descriptor &Item,
                                 const DefinedIo *Procedures) {
  return transferDerived(Io, false, Item, Procedures);
}

bool IO_ENTRY(InputDerivedType)(Statement *Io, const Descriptor &Item,
                                const DefinedIo *Procedures) {
  return transferDerived(Io, true, Item, Procedures);
}

bool IO_ENTRY(OutputNamelist)(Statement *Io, const Namelist &Group) {
  tellMembers(Io, Group);
  return Io->tell(IoAction::OutputGroup, nameOf(Group.Name));
}

bool IO_ENTRY(InputNamelist)(Statement *Io, const Namelist &Group) {
  Descriptor All;
  All.establish(Type::Character1, tellMembers(Io, Group), 0, Descriptor::Plain);
  All.allocate(Io->At);
  bool Succeeded = Io->ask(IoAction::InputGroup, nameOf(Group.Name),
                           {All.Base, All.ElementSize});
  const char *Next = All.Base;
  for (const Namelist::Member &Each : Group) {
    Packed Elements(Each.Variable);
    memcpy(Elements.data(), Next, Each.Variable.bytes());
    Elements.writeBack();
    Next += Each.Variable.bytes();
  }
  deallocate(All);
  return Succeeded;
}
}

} // namespace mpi2gpu::fortran
