// The records that the compiler makes for types, as the Itanium C++ ABI lays
// them out.

#ifndef MPI2GPU_CXX_LANGUAGE_TYPEINFO_H
#define MPI2GPU_CXX_LANGUAGE_TYPEINFO_H

#include <cstddef>
#include <typeinfo>

namespace __cxxabiv1 {

struct __fundamental_type_info : std::type_info {
  ~__fundamental_type_info() override;
};
struct __array_type_info : std::type_info {
  ~__array_type_info() override;
};
struct __function_type_info : std::type_info {
  ~__function_type_info() override;
};
struct __enum_type_info : std::type_info {
  ~__enum_type_info() override;
};

/// A class with no base.
struct __class_type_info : std::type_info {
  ~__class_type_info() override;
};

/// A class with one base, which is public, not virtual, and at its start.
struct __si_class_type_info : __class_type_info {
  ~__si_class_type_info() override;

  const std::type_info *Base;
};

struct __vmi_class_type_info : __class_type_info {
  ~__vmi_class_type_info() override;

  struct Base {
    bool isVirtual() const { return OffsetAndFlags & 1; }
    bool isPublic() const { return OffsetAndFlags & 2; }
    /// For a virtual base, of the place in the vtable that has its offset.
    long offset() const { return OffsetAndFlags >> 8; }

    const std::type_info *Type;
    long OffsetAndFlags;
  };

  unsigned Flags;
  unsigned BaseCount;
  Base Bases[];
};

struct __pbase_type_info : std::type_info {
  ~__pbase_type_info() override;

  static constexpr unsigned Const = 1, Qualifiers = 7, Noexcept = 0x40;

  unsigned Flags;
  const std::type_info *Pointee;
};
struct __pointer_type_info : __pbase_type_info {
  ~__pointer_type_info() override;
};
struct __pointer_to_member_type_info : __pbase_type_info {
  ~__pointer_to_member_type_info() override;

  const std::type_info *Class;
};

} // namespace __cxxabiv1

namespace mpi2gpu::cxx {

/// Whether a handler of one type takes an object of another. If it does,
/// `Object` becomes what the handler gets: for a pointer, that is its value.
bool catches(const std::type_info &Handler, const std::type_info &Thrown,
             void *&Object);

/// Writes as much as fits of a name in the source's form, with a terminator.
/// Returns its whole length, or -1 if `Mangled` is no name.
long demangle(const char *Mangled, char *Into, size_t Capacity);

} // namespace mpi2gpu::cxx

#endif
