// The names and errors of regular expressions. The matcher is in the header.

#include <regex>
#include <string_view>

namespace {

const char *describeRegexError(std::regex_constants::error_type Error) {
  static constexpr const char *Texts[] = {
      "Invalid collating element in regular expression",
      "Invalid character class in regular expression",
      "Invalid escape in regular expression",
      "Invalid back reference in regular expression",
      "Mismatched '[' and ']' in regular expression",
      "Mismatched '(' and ')' in regular expression",
      "Mismatched '{' and '}' in regular expression",
      "Invalid range in '{}' in regular expression",
      "Invalid character range in regular expression",
      "Insufficient memory to compile regular expression",
      "Invalid '?', '*', or '+' in regular expression",
      "Complexity of regex match exceeds implementation limits",
      "Insufficient memory to determine regex match"};
  size_t Index = Error - std::regex_constants::error_collate;
  return Index < std::size(Texts) ? Texts[Index] : "Invalid regular expression";
}

/// The place of a word in a list where a space ends each, or -1.
int placeOfWord(std::string_view Word, std::string_view List) {
  for (int Place = 0; !List.empty(); ++Place) {
    size_t End = List.find(' ');
    if (List.substr(0, End) == Word)
      return Place;
    List.remove_prefix(End + 1);
  }
  return -1;
}

template <typename Char>
void matchWithinLine(std::__state<Char> &State, auto *Next) {
  bool Matches = State.__current_ != State.__last_;
  if (Matches) {
    long One = std::char_traits<Char>::to_int_type(*State.__current_);
    Matches = One != '\n' && One != '\r' && One != 0x2028 && One != 0x2029;
  }
  State.__do_ = Matches ? State.__accept_and_consume : State.__reject;
  State.__current_ += Matches;
  State.__node_ = Matches ? Next : nullptr;
}

} // namespace

_LIBCPP_BEGIN_NAMESPACE_STD

regex_error::regex_error(regex_constants::error_type Error)
    : runtime_error(describeRegexError(Error)), __code_(Error) {}
regex_error::~regex_error() noexcept = default;

/// POSIX's names, in the order of ASCII.
string __get_collation_name(const char *Name) {
  int Code = placeOfWord(
      Name, "NUL SOH STX ETX EOT ENQ ACK alert backspace tab newline "
            "vertical-tab form-feed carriage-return SO SI DLE DC1 DC2 DC3 DC4 "
            "NAK SYN ETB CAN EM SUB ESC IS4 IS3 IS2 IS1 space exclamation-mark "
            "quotation-mark number-sign dollar-sign percent-sign ampersand "
            "apostrophe left-parenthesis right-parenthesis asterisk plus-sign "
            "comma hyphen period slash zero one two three four five six seven "
            "eight nine colon semicolon less-than-sign equals-sign "
            "greater-than-sign question-mark commercial-at "
            "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z "
            "left-square-bracket backslash right-square-bracket circumflex "
            "underscore grave-accent "
            "a b c d e f g h i j k l m n o p q r s t u v w x y z "
            "left-curly-bracket vertical-line right-curly-bracket tilde DEL ");
  return string(Code >= 0, Code);
}

regex_traits<char>::char_class_type __get_classname(const char *Name,
                                                    bool IgnoresCase) {
  using Is = ctype_base;
  static constexpr Is::mask Masks[] = {
      Is::alnum, Is::alpha, Is::blank,
      Is::cntrl, Is::digit, Is::graph,
      Is::lower, Is::print, Is::punct,
      Is::space, Is::upper, Is::xdigit,
      Is::digit, Is::space, Is::alnum | Is::__regex_word};
  int Place = placeOfWord(Name, "alnum alpha blank cntrl digit graph lower "
                                "print punct space upper xdigit d s w ");
  if (Place < 0)
    return 0;
  bool IsCase = Masks[Place] & (Is::lower | Is::upper);
  return IsCase && IgnoresCase ? Is::alpha : Masks[Place];
}

template <> void __match_any_but_newline<char>::__exec(__state &State) const {
  matchWithinLine(State, first());
}
template <>
void __match_any_but_newline<wchar_t>::__exec(__state &State) const {
  matchWithinLine(State, first());
}

_LIBCPP_END_NAMESPACE_STD
