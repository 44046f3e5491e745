// Conversions that are decided at run time: `dynamic_cast`, and from what was
// thrown to what is caught. Nothing here recurses, which would leave the GPU's
// stack without a bound in every program.

#include "cxx/language/TypeInfo.h"

#include "platform/Report.h"

#include <cstddef>
#include <cstdint>

using namespace __cxxabiv1;
using std::type_info;

type_info::~type_info() = default;
// With this one, the compiler also makes the records of the fundamental types.
__fundamental_type_info::~__fundamental_type_info() = default;
__array_type_info::~__array_type_info() = default;
__function_type_info::~__function_type_info() = default;
__enum_type_info::~__enum_type_info() = default;
__class_type_info::~__class_type_info() = default;
__si_class_type_info::~__si_class_type_info() = default;
__vmi_class_type_info::~__vmi_class_type_info() = default;
__pbase_type_info::~__pbase_type_info() = default;
__pointer_type_info::~__pointer_type_info() = default;
__pointer_to_member_type_info::~__pointer_to_member_type_info() = default;

namespace mpi2gpu::cxx {
namespace {

template <typename Kind> const Kind *asKind(const type_info &Type) {
  return &typeid(Type) == &typeid(Kind) ? static_cast<const Kind *>(&Type)
                                        : nullptr;
}

const ptrdiff_t *vtableOf(uintptr_t Object) {
  return *reinterpret_cast<const ptrdiff_t *const *>(Object);
}

struct Subobject {
  const type_info *Type;
  uintptr_t Address;
};

/// The subobjects of one type that a search has met.
struct Sightings {
  void add(uintptr_t At, bool Publicly) {
    IsAmbiguous |= IsSeen && At != Address;
    IsSeen = true;
    IsPublic |= Publicly;
    Address = At;
  }
  bool isUsable() const { return IsPublic && !IsAmbiguous; }

  uintptr_t Address = 0;
  bool IsSeen = false, IsPublic = false, IsAmbiguous = false;
};

/// Follows every path from an object to a class that has no base.
class BaseSearch {
public:
  BaseSearch(Subobject Whole, const type_info &Wanted, Subobject Source = {})
      : Whole(Whole), Wanted(Wanted), Source(Source) {
    while (followPath())
      ;
  }

  /// Subobjects of the wanted type: all, and those that hold the source.
  Sightings Everywhere, AroundSource;
  bool SourceIsPublic = false;

private:
  /// Returns whether a path is left.
  [[gnu::noinline]] bool followPath() {
    Subobject At = Whole;
    Sightings Holder;
    bool IsPublic = true;
    int Fork = 0, LastUnfinished = -1;
    for (;;) {
      if (*At.Type == Wanted) {
        Everywhere.add(At.Address, IsPublic);
        Holder.add(At.Address, true);
      } else if (At.Address == Source.Address && Source.Type &&
                 *At.Type == *Source.Type) {
        SourceIsPublic |= IsPublic;
        if (Holder.IsSeen)
          AroundSource.add(Holder.Address, Holder.IsPublic);
      }

      if (auto *Single = asKind<__si_class_type_info>(*At.Type)) {
        At.Type = Single->Base;
        continue;
      }
      auto *Multiple = asKind<__vmi_class_type_info>(*At.Type);
      if (!Multiple)
        break;
      unsigned Choice = 0;
      if (Multiple->BaseCount > 1) {
        Choice = choiceAt(Fork);
        if (Choice + 1 < Multiple->BaseCount)
          LastUnfinished = Fork;
        ++Fork;
      }
      const auto &Base = Multiple->Bases[Choice];
      IsPublic &= Base.isPublic();
      Holder.IsPublic &= Base.isPublic();
      At = {Base.Type, addressOf(Base, At.Address)};
    }
    Chosen = LastUnfinished + 1;
    if (Chosen)
      ++Choices[LastUnfinished];
    return Chosen;
  }

  unsigned choiceAt(int Fork) {
    if (Fork == MostForks)
      platform::abortJob(1, "a class is over %d levels of multiple inheritance",
                         MostForks);
    if (Fork >= Chosen)
      Choices[Fork] = 0;
    return Choices[Fork];
  }

  uintptr_t addressOf(const __vmi_class_type_info::Base &Base,
                      uintptr_t Derived) const {
    if (!Base.isVirtual())
      return Derived + Base.offset();
    // A null pointer has no vtable, but its bases must still be told apart.
    if (!Whole.Address)
      return reinterpret_cast<uintptr_t>(Base.Type) << 16;
    return Derived + vtableOf(Derived)[Base.offset() / long{sizeof(ptrdiff_t)}];
  }

  static constexpr int MostForks = 64;

  Subobject Whole;
  const type_info &Wanted;
  Subobject Source;
  /// Which base the path takes at each class that has several.
  uint16_t Choices[MostForks];
  int Chosen = 0;
};

bool convertToBase(const type_info &Base, const type_info &Derived,
                   void *&Object) {
  Sightings Found =
      BaseSearch({&Derived, reinterpret_cast<uintptr_t>(Object)}, Base)
          .Everywhere;
  if (Found.isUsable() && Object)
    Object = reinterpret_cast<void *>(Found.Address);
  return Found.isUsable();
}

/// A pointer, or a pointer to a member.
const __pbase_type_info *asPointer(const type_info &Type) {
  if (auto *Plain = asKind<__pointer_type_info>(Type))
    return Plain;
  return asKind<__pointer_to_member_type_info>(Type);
}

bool haveSameClass(const type_info &First, const type_info &Second) {
  auto *A = asKind<__pointer_to_member_type_info>(First);
  auto *B = asKind<__pointer_to_member_type_info>(Second);
  return A && B ? *A->Class == *B->Class : A == B;
}

bool convertPointer(const __pbase_type_info *To, const __pbase_type_info *From,
                    void *&Value) {
  using Pointer = __pbase_type_info;
  bool MayAdd = true;
  for (bool IsOutermost = true; To && From; IsOutermost = false) {
    unsigned Added = To->Flags & ~From->Flags, Lost = From->Flags & ~To->Flags;
    if (!haveSameClass(*To, *From) || Lost & Pointer::Qualifiers ||
        Added & Pointer::Noexcept || (Added & Pointer::Qualifiers && !MayAdd) ||
        (Lost & Pointer::Noexcept && !IsOutermost))
      return false;
    if (*To->Pointee == *From->Pointee)
      return true;
    if (IsOutermost && asKind<__pointer_type_info>(*To)) {
      if (*To->Pointee == typeid(void))
        return !asKind<__function_type_info>(*From->Pointee);
      if (!asPointer(*To->Pointee))
        return convertToBase(*To->Pointee, *From->Pointee, Value);
    }
    MayAdd &= bool(To->Flags & Pointer::Const);
    To = asPointer(*To->Pointee);
    From = asPointer(*From->Pointee);
  }
  return false;
}

/// What a handler of a pointer gets for a thrown `nullptr`.
void *nullFor(const __pbase_type_info &Pointer) {
  static constexpr ptrdiff_t NoMember = -1, NoMethod[2] = {};
  if (asKind<__pointer_type_info>(Pointer))
    return nullptr;
  return const_cast<ptrdiff_t *>(
      asKind<__function_type_info>(*Pointer.Pointee) ? NoMethod : &NoMember);
}

} // namespace

bool catches(const type_info &Handler, const type_info &Thrown, void *&Object) {
  const __pbase_type_info *Pointer = asPointer(Handler);
  if (!Pointer)
    return convertToBase(Handler, Thrown, Object);
  if (Thrown == typeid(nullptr)) {
    Object = nullFor(*Pointer);
    return true;
  }
  void *Value = asKind<__pointer_type_info>(Thrown)
                    ? *static_cast<void **>(Object)
                    : Object;
  if (!convertPointer(Pointer, asPointer(Thrown), Value))
    return false;
  Object = Value;
  return true;
}

/// `Offset`, unless it is negative, is that of the one `From` in a `To`.
extern "C" void *__dynamic_cast(const void *Object, const type_info *From,
                                const type_info *To, ptrdiff_t Offset) {
  auto Address = reinterpret_cast<uintptr_t>(Object);
  const ptrdiff_t *Vtable = vtableOf(Address);
  Subobject Whole{reinterpret_cast<const type_info *>(Vtable[-1]),
                  Address + Vtable[-2]};
  if (*Whole.Type == *To && Offset >= 0 && Whole.Address + Offset == Address)
    return reinterpret_cast<void *>(Whole.Address);

  BaseSearch Search(Whole, *To, {From, Address});
  if (Search.AroundSource.isUsable())
    return reinterpret_cast<void *>(Search.AroundSource.Address);
  if (Search.SourceIsPublic && Search.Everywhere.isUsable())
    return reinterpret_cast<void *>(Search.Everywhere.Address);
  return nullptr;
}

} // namespace mpi2gpu::cxx
