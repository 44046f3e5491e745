#include "Hosts.h"

#include "host/Arithmetic.h"
#include "host/HostName.h"
#include "host/Text.h"
#include "host/WholeNumber.h"

#include <algorithm>
#include <ranges>
#include <sstream>
#include <utility>

namespace mpi2gpu::launcher {

using host::concat;
using host::LaunchError;

bool Host::isLocal() const {
  std::string Full = host::hostName();
  return Name == "localhost" || Name == "127.0.0.1" || Name == Full ||
         Name == Full.substr(0, Full.find('.'));
}

/// A file may hold anything, and a terminal obeys some of it.
static std::string quote(std::string_view Text) {
  constexpr size_t MostShown = 80;
  std::string Shown = "'";
  for (unsigned char Next : Text.substr(0, MostShown)) {
    char Spelling[5];
    Shown.append(Spelling, snprintf(Spelling, sizeof Spelling,
                                    isprint(Next) ? "%c" : "\\x%02x", Next));
  }
  return Shown + (Text.size() > MostShown ? "...'" : "'");
}

static uint32_t parseNumber(std::string_view Text, uint32_t Least) {
  if (std::optional<uint64_t> Value =
          host::readWholeNumber(Text, Least, INT32_MAX))
    return *Value;
  throw LaunchError(quote(Text), " is not a whole number from ", Least, " to ",
                    INT32_MAX);
}

/// Spaces round `=` and `:` part no words.
static std::vector<std::string> wordsOf(std::string_view Text) {
  auto IsSign = [](char C) { return C == '=' || C == ':'; };
  std::vector<std::string> Words;
  std::istringstream Pieces{std::string(Text)};
  for (std::string Piece; Pieces >> Piece;)
    if (!Words.empty() &&
        (IsSign(Words.back().back()) || IsSign(Piece.front())))
      Words.back() += Piece;
    else
      Words.push_back(Piece);
  return Words;
}

/// Of a name with its user's.
static constexpr size_t LongestName = 288;

/// It will be an argument of ssh, so it must not look like an option, nor mean
/// anything to a shell.
static bool isName(std::string_view Text) {
  return !Text.empty() && Text.front() != '-' && Text.front() != '.' &&
         std::ranges::all_of(Text, [](unsigned char C) {
           return isalnum(C) || C == '_' || C == '.' || C == '-';
         });
}

/// `[USER@]NAME[:RANKS]`
static Host parseEntry(std::string_view Entry) {
  size_t Colon = Entry.find(':');
  Host Parsed{std::string(Entry.substr(0, Colon))};
  std::string_view Name = Parsed.Name;
  size_t At = Name.find('@');
  if (Name.size() > LongestName || !isName(Name.substr(0, At)) ||
      !isName(Name.substr(At + 1)))
    throw LaunchError(quote(Parsed.Name), " is not a host's name");
  if (Colon != Entry.npos)
    Parsed.Ranks = parseNumber(Entry.substr(Colon + 1), 1);
  return Parsed;
}

/// Null for a line without words.
static std::optional<Host> parseLine(std::string_view Line) {
  constexpr size_t LongestLine = 1024;
  if (Line.size() > LongestLine)
    throw LaunchError("it is longer than ", LongestLine, " characters");
  std::vector<std::string> Words = wordsOf(Line);
  if (Words.empty())
    return std::nullopt;
  Host Parsed = parseEntry(Words.front());
  std::optional<uint32_t> Most;
  for (std::string_view Word : Words | std::views::drop(1)) {
    size_t Equals = Word.find('=');
    std::string Key(Word.substr(0, Equals));
    std::ranges::transform(Key, Key.begin(), [](unsigned char Letter) {
      return Letter == '-' ? '_' : tolower(Letter);
    });
    auto Is = [&](auto... Names) {
      return Equals != Word.npos && ((Key == Names) || ...);
    };
    std::string_view Value = Word.substr(Equals + 1);
    if (Is("slots", "cpu", "count") ||
        Word.find_first_not_of("0123456789") == Word.npos) {
      if (std::exchange(Parsed.Ranks, parseNumber(Value, 1)))
        throw LaunchError("it has two numbers of ranks");
    } else if (Is("max_slots", "slots_max")) {
      Most = parseNumber(Value, 1);
    } else if (Is("user", "username", "user_name")) {
      Parsed.Name = parseEntry(concat(Value, "@", Parsed.Name)).Name;
    } else if (!Is("ifhn", "binding")) {
      throw LaunchError(quote(Word), " is not known");
    }
  }
  Parsed.Ranks = Parsed.Ranks ? Parsed.Ranks : Most;
  return Parsed;
}

std::vector<Host> parseHostList(std::string_view List) {
  std::vector<Host> Hosts;
  try {
    for (auto Entry : std::views::split(List, ','))
      if (std::optional<Host> Parsed = parseLine({Entry.begin(), Entry.end()}))
        Hosts.push_back(*Parsed);
    if (Hosts.empty())
      throw LaunchError("it names no host");
  } catch (const LaunchError &Why) {
    throw LaunchError(quote(List), " is not valid for --host: ", Why.what(),
                      "; write A,B or A:RANKS,B:RANKS");
  }
  return Hosts;
}

/// Undoes what editors add. Names are ASCII, so that is all UTF-16 needs.
static std::string plainText(std::string_view Saved) {
  std::string Text(Saved);
  if (Text.starts_with("\xff\xfe") || Text.starts_with("\xfe\xff"))
    std::erase(Text.erase(0, 2), '\0');
  if (Text.starts_with("\xef\xbb\xbf"))
    Text.erase(0, 3);
  std::string Plain;
  for (std::string_view Rest = Text; !Rest.empty();) {
    bool IsNoBreakSpace = Rest.starts_with("\xc2\xa0");
    Plain += IsNoBreakSpace ? ' ' : Rest.front() == '\r' ? '\n' : Rest.front();
    Rest.remove_prefix(IsNoBreakSpace || Rest.starts_with("\r\n") ? 2 : 1);
  }
  return Plain;
}

std::vector<Host> parseHostFile(std::string_view Text, std::string_view Name) {
  std::vector<Host> Hosts;
  std::istringstream Lines(plainText(Text));
  uint32_t Number = 1;
  for (std::string Line; std::getline(Lines, Line); ++Number) {
    try {
      if (std::optional<Host> Parsed = parseLine(
              Line.substr(0, std::min(Line.find('#'), Line.find("//")))))
        Hosts.push_back(*Parsed);
    } catch (const LaunchError &Why) {
      throw LaunchError(Name, ":", Number, ": ", Why.what(),
                        "; write HOST, 'HOST slots=RANKS' or HOST:RANKS");
    }
  }
  if (Hosts.empty())
    throw LaunchError(Name, " names no host; write one on each line");
  return Hosts;
}

/// Adds the names that `Prefix` and each expansion of `Rest` make.
static void expandNodes(const std::string &Prefix, std::string_view Rest,
                        std::vector<Host> &Hosts) {
  constexpr size_t MostNodes = 1 << 20;
  size_t Open = Rest.find('['), Close = Rest.find(']', Open);
  if (Hosts.size() == MostNodes)
    throw LaunchError("it has too many nodes");
  if (Close == Rest.npos || Prefix.size() > LongestName)
    return Hosts.push_back(parseEntry(concat(Prefix, Rest)));
  for (auto Part :
       std::views::split(Rest.substr(Open + 1, Close - Open - 1), ',')) {
    std::string_view Range(Part.begin(), Part.end());
    std::string_view First = Range.substr(0, Range.find('-'));
    uint32_t Node = parseNumber(First, 0);
    for (uint32_t Last = parseNumber(Range.substr(Range.find('-') + 1), Node);
         Node <= Last; ++Node) {
      std::string Digits = std::to_string(Node);
      Digits.insert(0, First.size() - std::min(First.size(), Digits.size()),
                    '0');
      expandNodes(concat(Prefix, Rest.substr(0, Open), Digits),
                  Rest.substr(Close + 1), Hosts);
    }
  }
}

std::vector<Host> parseNodeList(std::string_view List) {
  std::vector<Host> Hosts;
  try {
    for (size_t Start = 0, End = 0; Start < List.size(); Start = ++End) {
      for (bool InRange = false;
           End < List.size() && (InRange || List[End] != ','); ++End)
        InRange = List[End] == '[' || (InRange && List[End] != ']');
      expandNodes("", List.substr(Start, End - Start), Hosts);
    }
  } catch (const LaunchError &Why) {
    throw LaunchError("cannot read Slurm's list of nodes, ", quote(List), ": ",
                      Why.what(), "; name them with --host");
  }
  return Hosts;
}

std::optional<uint64_t> totalRanks(const std::vector<Host> &Hosts) {
  uint64_t Total = 0;
  for (const Host &Each : Hosts) {
    if (!Each.Ranks)
      return std::nullopt;
    Total += *Each.Ranks;
  }
  return Total;
}

std::vector<Host> divideRanks(std::vector<Host> Hosts, uint32_t Ranks) {
  if (std::optional<uint64_t> Total = totalRanks(Hosts);
      Total && *Total < Ranks) {
    uint64_t Weight = 0, Given = 0;
    for (Host &Each : Hosts) {
      Weight += *Each.Ranks;
      Given += *(Each.Ranks = Weight * Ranks / *Total - Given);
    }
    return Hosts;
  }
  uint32_t Open = 0;
  for (Host &Each : Hosts)
    if (Each.Ranks)
      Ranks -= *(Each.Ranks = std::min(*Each.Ranks, Ranks));
    else
      ++Open;
  for (Host &Each : Hosts)
    if (!Each.Ranks)
      Ranks -= *(Each.Ranks = host::divideUp(Ranks, Open--));
  std::erase_if(Hosts, [](const Host &Each) { return Each.Ranks == 0U; });
  return Hosts;
}

} // namespace mpi2gpu::launcher
