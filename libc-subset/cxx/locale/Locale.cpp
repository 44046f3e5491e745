// A locale is the list of the facets that the program has put in it, each known
// by the address of its id. The classic locale is the empty list: a null
// pointer, which costs nothing to make, copy or destroy.

#include "cxx/locale/Names.h"

#include <clocale>
#include <cstring>
#include <locale>
#include <utility>

void *mpi2gpu::cxx::checkLocaleName(const char *Name) {
  if (!Name)
    throw std::runtime_error("locale::locale null not valid");
  if (!setlocale(LC_ALL, Name))
    throw std::runtime_error(std::string("a rank has only the \"C\" locale, "
                                         "and not \"") +
                             Name + '"');
  return nullptr;
}

_LIBCPP_BEGIN_NAMESPACE_STD

/// Lists share their tails, and an entry hides later ones with the same id.
class locale::__imp {
public:
  static __imp *retain(__imp *List) {
    if (List)
      ++List->References;
    return List;
  }

  [[gnu::noinline]] static void release(__imp *List) {
    while (List && --List->References == 0) {
      if (List->Facet)
        List->Facet->__release_shared();
      delete std::exchange(List, List->Rest);
    }
  }

  [[gnu::noinline]] static facet *find(const __imp *List, long Id) {
    while (List && List->Id != Id)
      List = List->Rest;
    return List ? List->Facet : nullptr;
  }

  /// A null facet stands for the classic one.
  static void prepend(__imp *&List, long Id, facet *Facet) {
    List = new __imp{Id, Facet, List};
    if (Facet)
      Facet->__add_shared();
  }

  long Id;
  facet *Facet;
  __imp *Rest;
  size_t References = 1;
};

const locale::category locale::none;
const locale::category locale::collate;
const locale::category locale::ctype;
const locale::category locale::monetary;
const locale::category locale::numeric;
const locale::category locale::time;
const locale::category locale::messages;
const locale::category locale::all;

long locale::id::__get() { return reinterpret_cast<long>(this); }

locale::facet::~facet() = default;
void locale::facet::__on_zero_shared() noexcept { delete this; }

const locale &locale::classic() {
  static constexpr __imp *Empty = nullptr;
  return reinterpret_cast<const locale &>(Empty);
}

locale &locale::__global() {
  static __imp *List;
  return reinterpret_cast<locale &>(List);
}

locale locale::global(const locale &Next) {
  return std::exchange(__global(), Next);
}

locale::locale() noexcept : locale(__global()) {}
locale::locale(const locale &Other) noexcept
    : __locale_(__imp::retain(Other.__locale_)) {}

locale::~locale() {
  if (__locale_)
    __imp::release(__locale_);
}

// NOLINTNEXTLINE(bugprone-unhandled-self-assignment): the copy handles it
const locale &locale::operator=(const locale &Other) noexcept {
  locale Copy(Other);
  std::swap(__locale_, Copy.__locale_);
  return *this;
}

locale::locale(const char *Name) : __locale_(nullptr) {
  mpi2gpu::cxx::checkLocaleName(Name);
}
locale::locale(const string &Name) : locale(Name.c_str()) {}
locale::locale(const locale &Base, const char *Name, category Taken)
    : locale(Base, locale(Name), Taken) {}
locale::locale(const locale &Base, const string &Name, category Taken)
    : locale(Base, locale(Name), Taken) {}

locale::locale(const locale &Base, const locale &Giver, category Taken)
    : locale(Base) {
  auto Take = [&](category Kind, auto &...Ids) {
    for (long Id : {Ids.__get()...})
      if (facet *Given = __imp::find(Giver.__locale_, Id);
          Taken & Kind && Given != __imp::find(__locale_, Id))
        __imp::prepend(__locale_, Id, Given);
  };
  auto TakeFor = [&]<typename Char>(Char) {
    Take(collate, std::collate<Char>::id);
    Take(ctype, std::ctype<Char>::id, codecvt<Char, char, mbstate_t>::id);
    Take(monetary, moneypunct<Char>::id, moneypunct<Char, true>::id,
         money_get<Char>::id, money_put<Char>::id);
    Take(numeric, numpunct<Char>::id, num_get<Char>::id, num_put<Char>::id);
    Take(time, time_get<Char>::id, time_put<Char>::id);
    Take(messages, std::messages<Char>::id);
  };
  TakeFor(' ');
  TakeFor(L' ');
  Take(ctype, codecvt<char16_t, char, mbstate_t>::id,
       codecvt<char32_t, char, mbstate_t>::id,
       codecvt<char16_t, char8_t, mbstate_t>::id,
       codecvt<char32_t, char8_t, mbstate_t>::id);
}

void locale::__install_ctor(const locale &Base, facet *Added, long Id) {
  locale Extended(Base);
  if (Added)
    __imp::prepend(Extended.__locale_, Id, Added);
  __locale_ = std::exchange(Extended.__locale_, nullptr);
}

/// Null if the program has put no such facet in.
const locale::facet *locale::use_facet(id &Id) const {
  return __locale_ ? __imp::find(__locale_, Id.__get()) : nullptr;
}

string locale::name() const { return __locale_ ? "*" : "C"; }
bool locale::operator==(const locale &Other) const {
  return __locale_ == Other.__locale_;
}

__locale::__locale_t __cloc() { return nullptr; }

_LIBCPP_END_NAMESPACE_STD
