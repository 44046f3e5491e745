// Literals that C++ lacks or reads differently. Those that initialize an array
// are left to Initializers.cpp, and the constness of strings to
// Conversions.cpp.

#include "Rewrite/Port.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace clang;

namespace mpi2gpu::rewrite {

/// Keeps the bytes of a literal that is in another encoding than UTF-8.
static std::string escapeBytes(StringRef Literal) {
  std::string Escaped;
  llvm::raw_string_ostream Out(Escaped);
  for (unsigned char Byte : Literal) {
    if (llvm::isASCII(Byte))
      Out << Byte;
    else
      Out << '\\' << (Byte >> 6) << (Byte >> 3 & 7) << (Byte & 7);
  }
  return Escaped;
}

/// Warns once, at the first `long double` that the user wrote.
static void warnOfLongDouble(Port &P) {
  const SourceManager &SM = P.Context.getSourceManager();
  for (unsigned I = 1; I < P.Tokens.size(); ++I) {
    SourceLocation L = P.Tokens[I].Location;
    if (!P.Tokens.is(I, tok::kw_double) ||
        !(P.Tokens.is(I - 1, tok::kw_long) ||
          P.Tokens.is(I + 1, tok::kw_long)) ||
        SM.isInSystemHeader(L) || SM.isInSystemMacro(L))
      continue;
    DiagnosticsEngine &Engine = P.Context.getDiagnostics();
    // A custom warning ignores -Werror, which is as it should be, and -w.
    if (!Engine.getIgnoreAllWarnings())
      Engine.Report(L, Engine.getCustomDiagID(
                           DiagnosticsEngine::Warning,
                           "'long double' has the size and precision of "
                           "'double', because GPUs have no wider type"));
    return;
  }
}

void rewriteLiterals(Port &P) {
  for (unsigned I = 0; I < P.Tokens.size(); ++I)
    if (const SourceToken &T = P.Tokens[I];
        T.Kind == tok::string_literal && !llvm::json::isUTF8(T.Spelling))
      P.Edit.respell(I, escapeBytes(T.Spelling));

  // A wide character has an integer type in C, and one of its own in C++.
  for (const auto *E : P.all<CharacterLiteral>())
    if (E->getKind() != CharacterLiteralKind::Ascii ||
        !llvm::json::isUTF8(P.Tokens[P.range(E).Begin].Spelling))
      P.replaceOperand(
          E, P.castTo(E->getType(), E) + llvm::itostr(int32_t(E->getValue())),
          Layer::Node);

  for (const auto *E : P.all<PredefinedExpr>()) {
    const FunctionDecl *F = P.function(P.range(E).Begin);
    if (!F || P.Name.of(F) != F->getName() ||
        E->getIdentKind() == PredefinedIdentKind::PrettyFunction)
      P.Edit.replace(P.range(E),
                     "\"" + E->getFunctionName()->getString().str() + "\"");
  }

  warnOfLongDouble(P);
}

} // namespace mpi2gpu::rewrite
