// Shell patterns and regular expressions.

#ifndef MPI2GPU_HOST_SERVICES_PATTERNS_H
#define MPI2GPU_HOST_SERVICES_PATTERNS_H

#include "host/services/Request.h"

#include <map>
#include <regex.h>

namespace mpi2gpu::host {

Outcome matchName(Request &Asked);

/// `Prefix` leads to the rank's working directory.
Outcome expandPattern(Request &Asked, const std::string &Prefix);

Outcome describeExpressionError(Request &Asked);

/// Ranks mostly use the same few expressions, so those are kept compiled.
class Expressions {
public:
  Outcome check(Request &Asked);
  Outcome match(Request &Asked);

private:
  struct Expression {
    Expression(const char *Pattern, int Flags)
        : Error(regcomp(&Compiled, Pattern, Flags)) {}
    Expression(const Expression &) = delete;
    Expression &operator=(const Expression &) = delete;
    ~Expression() {
      if (!Error)
        regfree(&Compiled);
    }

    regex_t Compiled;
    int Error;
  };

  const Expression &compile(const char *Pattern, int Flags);

  std::map<std::pair<std::string, int>, Expression> Known;
};

} // namespace mpi2gpu::host

#endif
