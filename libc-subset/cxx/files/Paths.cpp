// The grammar of paths. A POSIX path has no root name.

#include <algorithm>
#include <filesystem>
#include <string_view>
#include <vector>

namespace {

using Text = std::string_view;

bool isDots(Text Name) { return Name == "." || Name == ".."; }

/// The root, a name, or the empty name after a final slash: whichever starts at
/// or after `At`. At the end there is none, and its `data` is null.
Text elementFrom(Text Path, size_t At) {
  if (At == Path.size())
    return {};
  if (At == 0 && Path[0] == '/')
    return Path.substr(0, 1);
  Path.remove_prefix(std::min(Path.find_first_not_of('/', At), Path.size()));
  return Path.substr(0, Path.find('/'));
}

Text elementAfter(Text Path, Text Element) {
  Text Next = elementFrom(Path, Element.data() - Path.data() + Element.size());
  return Element == "/" && Next.empty() ? Text() : Next;
}

Text elementBefore(Text Path, Text Element) {
  Text Before = elementFrom(Path, 0);
  for (Text Next; (Next = elementAfter(Path, Before)).data() != Element.data();)
    Before = Next;
  return Before;
}

} // namespace

_LIBCPP_BEGIN_NAMESPACE_FILESYSTEM

Text path::__root_name() const { return {}; }
Text path::__root_path_raw() const { return __root_directory(); }
Text path::__root_directory() const {
  return Text(__pn_).substr(0, __pn_.starts_with('/'));
}

Text path::__relative_path() const {
  return Text(__pn_).substr(min(__pn_.find_first_not_of('/'), __pn_.size()));
}

Text path::__filename() const {
  return Text(__pn_).substr(__pn_.rfind('/') + 1);
}

Text path::__parent_path() const {
  if (__relative_path().empty())
    return __pn_;
  Text Parent = Text(__pn_).substr(0, __pn_.rfind('/') + 1);
  size_t Length = Parent.find_last_not_of('/') + 1;
  return Length ? Parent.substr(0, Length) : __root_directory();
}

Text path::__stem() const {
  Text Name = __filename();
  size_t Dot = Name.rfind('.');
  return isDots(Name) || Dot == 0 ? Name : Name.substr(0, Dot);
}

Text path::__extension() const { return __filename().substr(__stem().size()); }

path &path::replace_extension(const path &Extension) {
  string_type Added = Extension.__pn_;
  __pn_.resize(__pn_.size() - __extension().size());
  if (!Added.empty() && Added[0] != '.')
    __pn_ += '.';
  __pn_ += Added;
  return *this;
}

int path::__compare(Text Other) const {
  if (int Order = __pn_.starts_with('/') - Other.starts_with('/'))
    return Order;
  Text Mine = elementFrom(__pn_, 0), Theirs = elementFrom(Other, 0);
  for (; Mine.data() && Theirs.data();
       Mine = elementAfter(__pn_, Mine), Theirs = elementAfter(Other, Theirs))
    if (int Order = Mine.compare(Theirs))
      return Order;
  return bool(Mine.data()) - bool(Theirs.data());
}

size_t hash_value(const path &Path) noexcept {
  size_t Hash = 0;
  for (Text Each = elementFrom(Path.native(), 0); Each.data();
       Each = elementAfter(Path.native(), Each))
    Hash ^= hash<Text>()(Each) + 0x9e3779b9 + (Hash << 6) + (Hash >> 2);
  return Hash;
}

path::iterator path::end() const {
  iterator End;
  End.__path_ptr_ = this;
  End.__state_ = iterator::_InFilenames;
  return End;
}

path::iterator path::begin() const {
  iterator First = end();
  First.__stashed_elem_ = First.__entry_ = elementFrom(__pn_, 0);
  return First;
}

path::iterator &path::iterator::__increment() {
  __stashed_elem_ = __entry_ = elementAfter(__path_ptr_->native(), __entry_);
  return *this;
}

path::iterator &path::iterator::__decrement() {
  __stashed_elem_ = __entry_ = elementBefore(__path_ptr_->native(), __entry_);
  return *this;
}

path path::lexically_normal() const {
  if (empty())
    return {};
  vector<Text> Names;
  bool EndsInSlash = false;
  for (Text Rest = __relative_path(), Name = elementFrom(Rest, 0); Name.data();
       Name = elementAfter(Rest, Name)) {
    EndsInSlash = Name.empty() || isDots(Name);
    if (Name == ".." && !Names.empty() && Names.back() != "..")
      Names.pop_back();
    else if (!EndsInSlash || (Name == ".." && is_relative()))
      Names.push_back(Name);
  }
  string_type Normal(__root_directory());
  for (Text Name : Names)
    Normal.append(Name).push_back('/');
  if (!Names.empty() && (!EndsInSlash || Names.back() == ".."))
    Normal.pop_back();
  return Normal.empty() ? "." : Normal;
}

path path::lexically_relative(const path &Base) const {
  if (is_absolute() != Base.is_absolute())
    return {};
  iterator Mine = begin(), Theirs = Base.begin();
  for (; Mine != end() && Theirs != Base.end() && *Mine == *Theirs; ++Theirs)
    ++Mine;
  int Depth = 0;
  for (; Theirs != Base.end(); ++Theirs)
    if (Text Name = Theirs->native(); !Name.empty() && Name != ".")
      Depth += Name == ".." ? -1 : 1;
  if (Depth < 0)
    return {};
  if (Depth == 0 && (Mine == end() || Mine->empty()))
    return ".";
  path Relative;
  while (Depth--)
    Relative /= "..";
  for (; Mine != end(); ++Mine)
    Relative /= *Mine;
  return Relative;
}

_LIBCPP_END_NAMESPACE_FILESYSTEM
