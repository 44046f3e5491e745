// Shell patterns and regular expressions, which the host matches. A compiled
// expression is only its text, known to be valid.

#include "support/System.h"

#include <fnmatch.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

int fnmatch(const char *Pattern, const char *Name, int Flags) {
  return callSystem(
      {LibcCall::MatchName, {{Flags}}, {textOf(Pattern), textOf(Name)}});
}

int regcomp(regex_t *Expression, const char *Pattern, int Flags) {
  *Expression = {.__flags = Flags};
  if (int Error = callSystem({LibcCall::CheckExpression,
                              {{Flags}},
                              {textOf(Pattern)},
                              bufferOf(Expression->re_nsub)}))
    return Error < 0 ? REG_BADPAT : Error;
  auto *Copy = static_cast<char *>(malloc(strlen(Pattern) + 1));
  if (!Copy)
    return REG_ESPACE;
  Expression->__pattern = strcpy(Copy, Pattern);
  return 0;
}

int regexec(const regex_t *Expression, const char *Text, size_t Count,
            regmatch_t *Matches, int Flags) {
  if (Expression->__flags & REG_NOSUB)
    Count = 0;
  size_t Known = smaller(Count, Expression->re_nsub + 1);
  int Error = callSystem({LibcCall::MatchExpression,
                          {{Expression->__flags, Flags}},
                          {textOf(Expression->__pattern), textOf(Text)},
                          {Matches, Known * sizeof *Matches}});
  for (; !Error && Known < Count; ++Known)
    Matches[Known] = {-1, -1};
  return Error < 0 ? REG_BADPAT : Error;
}

size_t regerror(int Error, const regex_t *, char *Text, size_t Capacity) {
  size_t Length = larger<int64_t>(
      callSystem(
          {LibcCall::DescribeExpressionError, {{Error}}, {}, {Text, Capacity}}),
      0);
  if (Capacity)
    Text[smaller(Length, Capacity - 1)] = '\0';
  return Length + 1;
}

void regfree(regex_t *Expression) {
  free(Expression->__pattern);
  Expression->__pattern = nullptr;
}
