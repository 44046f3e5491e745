// getopt and its long forms, with GNU's behaviour and messages. Operands that
// are passed over are moved behind the options as the scan goes on, so that in
// the end `optind` is the first of them.

#include "process/Process.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

char *optarg;
int optind = 1;
int opterr = 1;
int optopt = '?';

namespace {

/// What is left of a word of short options, such as "bc" of "-abc".
char *Cluster;
/// The operands passed over so far.
int SkippedBegin, SkippedEnd;

class Scanner {
public:
  Scanner(int Count, char *const *Arguments, const char *Letters)
      : Count(Count), Arguments(const_cast<char **>(Arguments)),
        Ordering(*Letters == '+' || *Letters == '-' ? *Letters : '\0'),
        Letters(Letters + (Ordering != '\0')) {}

  /// Returns 0 at an option, or else what getopt is to return.
  int advance();
  int takeShort();
  /// Leaves `optind` alone at a word that is to be taken as short options.
  int takeLong(const option *Options, int *Index, bool AllowsOneDash);

private:
  static bool isOperand(const char *Word) { return Word[0] != '-' || !Word[1]; }
  bool isNoisy() const { return opterr && *Letters != ':'; }
  int missingArgument() const { return *Letters == ':' ? ':' : '?'; }
  void reverse(int Begin, int End);
  void gatherSkipped();
  int acceptLong(const option &Found, const char *Dashes, char *Rest);

  int Count;
  char **Arguments;
  /// '+' stops at the first operand, and '-' returns operands as options.
  char Ordering;
  const char *Letters;
};

void Scanner::reverse(int Begin, int End) {
  for (--End; Begin < End; ++Begin, --End) {
    char *Word = Arguments[Begin];
    Arguments[Begin] = Arguments[End];
    Arguments[End] = Word;
  }
}

/// Moves the skipped operands to just before `optind`.
[[gnu::noinline, clang::minsize]] void Scanner::gatherSkipped() {
  // The program may have set `optind` back.
  SkippedEnd = SkippedEnd < optind ? SkippedEnd : optind;
  int Skipped = SkippedBegin < SkippedEnd ? SkippedEnd - SkippedBegin : 0;
  if (Skipped && SkippedEnd != optind) {
    reverse(SkippedBegin, SkippedEnd);
    reverse(SkippedEnd, optind);
    reverse(SkippedBegin, optind);
  }
  SkippedBegin = optind - Skipped;
  SkippedEnd = optind;
}

[[gnu::noinline, clang::minsize]] int Scanner::advance() {
  optarg = nullptr;
  if (optind == 0) {
    optind = 1;
    Cluster = nullptr;
  }
  if (Cluster)
    return 0;

  gatherSkipped();
  if (!Ordering && !mpi2gpu::libc::findVariable("POSIXLY_CORRECT")) {
    while (optind < Count && isOperand(Arguments[optind]))
      SkippedEnd = ++optind;
  }
  bool Ends = optind >= Count;
  if (!Ends && strcmp(Arguments[optind], "--") == 0) {
    ++optind;
    gatherSkipped();
    Ends = true;
  }
  if (Ends) {
    optind = SkippedEnd = SkippedBegin;
    return -1;
  }
  if (!isOperand(Arguments[optind]))
    return 0;
  if (Ordering != '-')
    return -1;
  optarg = Arguments[optind++];
  return 1;
}

[[gnu::noinline, clang::minsize]] int Scanner::takeShort() {
  char *At = Cluster ? Cluster : Arguments[optind] + 1;
  char Letter = *At++;
  const char *Entry =
      Letter == ':' || Letter == ';' ? nullptr : strchr(Letters, Letter);
  bool TakesArgument = Entry && Entry[1] == ':';
  Cluster = *At && !TakesArgument ? At : nullptr;
  optind += !Cluster;

  if (TakesArgument && *At) {
    optarg = At;
  } else if (TakesArgument && Entry[2] != ':' && optind < Count) {
    optarg = Arguments[optind++];
  } else if (!Entry || (TakesArgument && Entry[2] != ':')) {
    optopt = Letter; // NOLINT(bugprone-signed-char-misuse): as in glibc
    if (isNoisy())
      fprintf(stderr, "%s: %s -- '%c'\n", *Arguments,
              Entry ? "option requires an argument" : "invalid option", Letter);
    return Entry ? missingArgument() : '?';
  }
  return Letter;
}

/// `Rest` is what follows the name: nothing, or '=' and the argument.
int Scanner::acceptLong(const option &Found, const char *Dashes, char *Rest) {
  bool Unwanted = *Rest && Found.has_arg == no_argument;
  bool NeedsWord = !*Rest && Found.has_arg == required_argument;
  if (Unwanted || (NeedsWord && optind >= Count)) {
    optopt = Found.val;
    if (isNoisy())
      fprintf(stderr, "%s: option '%s%s' %s an argument\n", *Arguments, Dashes,
              Found.name, Unwanted ? "doesn't allow" : "requires");
    return Unwanted ? '?' : missingArgument();
  }
  optarg = NeedsWord ? Arguments[optind++] : *Rest ? Rest + 1 : nullptr;
  return 0;
}

[[gnu::noinline, clang::minsize]] int
Scanner::takeLong(const option *Options, int *Index, bool AllowsOneDash) {
  char *Word = Arguments[optind];
  bool HasTwoDashes = Word[1] == '-';
  bool MayBeShort = !HasTwoDashes && strchr(Letters, Word[1]);
  if (Cluster || !Options ||
      (!HasTwoDashes && (!AllowsOneDash || (MayBeShort && !Word[2]))))
    return -1;

  const char *Dashes = HasTwoDashes ? "--" : "-";
  char *Name = Word + 1 + HasTwoDashes;
  size_t Length = strcspn(Name, "=");
  const option *Found = nullptr;
  auto Matches = [&](const option &Each) {
    return strncmp(Each.name, Name, Length) == 0;
  };
  auto Rivals = [&](const option &Each) {
    return AllowsOneDash || Each.has_arg != Found->has_arg ||
           Each.flag != Found->flag || Each.val != Found->val;
  };
  bool Ambiguous = false;
  for (const option *Each = Options; Each->name; ++Each) {
    if (!Matches(*Each))
      continue;
    if (!Each->name[Length]) {
      Found = Each;
      Ambiguous = false;
      break;
    }
    Ambiguous |= Found && Rivals(*Each);
    Found = Found ? Found : Each;
  }
  if (!Found && MayBeShort)
    return -1;

  ++optind;
  if (Found && !Ambiguous) {
    if (int Refusal = acceptLong(*Found, Dashes, Name + Length))
      return Refusal;
    if (Index)
      *Index = Found - Options;
    if (Found->flag)
      *Found->flag = Found->val;
    return Found->flag ? 0 : Found->val;
  }
  optopt = 0;
  if (!isNoisy())
    return '?';
  fprintf(stderr,
          Found ? "%s: option '%s' is ambiguous; possibilities:"
                : "%s: unrecognized option '%s'",
          *Arguments, Word);
  for (const option *Each = Found; Each && Each->name; ++Each)
    if (Each == Found || (Matches(*Each) && Rivals(*Each)))
      fprintf(stderr, " '%s%s'", Dashes, Each->name);
  fputc('\n', stderr);
  return '?';
}

} // namespace

int getopt(int Count, char *const *Arguments, const char *Letters) {
  Scanner Options(Count, Arguments, Letters);
  int Result = Options.advance();
  return Result ? Result : Options.takeShort();
}

static int nextOption(Scanner Words, const option *Options, int *Index,
                      bool AllowsOneDash) {
  if (int Result = Words.advance())
    return Result;
  int Before = optind;
  int Result = Words.takeLong(Options, Index, AllowsOneDash);
  return optind != Before ? Result : Words.takeShort();
}

int getopt_long(int Count, char *const *Arguments, const char *Letters,
                const option *Options, int *Index) {
  return nextOption({Count, Arguments, Letters}, Options, Index, false);
}

int getopt_long_only(int Count, char *const *Arguments, const char *Letters,
                     const option *Options, int *Index) {
  return nextOption({Count, Arguments, Letters}, Options, Index, true);
}
