#include "Rewrite/Rewrite.h"
#include "Rewrite/Port.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

using namespace clang;

namespace mpi2gpu::rewrite {
namespace {

class PortConsumer : public ASTConsumer {
public:
  PortConsumer(const Source &Tokens, bool CommonSymbols, std::string &Ported)
      : Tokens(Tokens), CommonSymbols(CommonSymbols), Ported(Ported) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    if (Context.getDiagnostics().hasUncompilableErrorOccurred())
      return;
    Port P(Context, Tokens);
    P.CommonSymbols = CommonSymbols;
    for (auto *Rewrite :
         {rewriteWords, rewriteLiterals, rewriteQueries, rewriteLinkage,
          rewriteCalls, rewriteComplex, rewriteConversions, rewriteOperators,
          rewriteAtomics, rewriteInitializers, rewriteCompoundLiterals,
          rewriteVariableArrays, rewriteStatements, rewriteDeclarations,
          rewriteTags})
      Rewrite(P);
    Ported = print(P);
  }

private:
  const Source &Tokens;
  bool CommonSymbols;
  std::string &Ported;
};

class PortAction : public ASTFrontendAction {
public:
  explicit PortAction(std::string &Ported) : Ported(Ported) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Tokens.emplace(Compiler.getPreprocessor());
    return std::make_unique<PortConsumer>(
        *Tokens, !Compiler.getCodeGenOpts().NoCommon, Ported);
  }

private:
  std::optional<Source> Tokens;
  std::string &Ported;
};

} // namespace

std::unique_ptr<FrontendAction> createPortAction(std::string &Ported) {
  return std::make_unique<PortAction>(Ported);
}

std::vector<std::string> optionsForParsing() {
  return {"-Wno-error=implicit-function-declaration",
          "-Wno-error=implicit-int",
          "-Wno-error=int-conversion",
          "-Wno-error=incompatible-pointer-types",
          "-Wno-error=incompatible-function-pointer-types",
          "-Wno-error=return-mismatch",
          "-Wno-deprecated-non-prototype"};
}

std::vector<std::string> optionsForPortedText() {
  return {"-std=gnu++17",         "-fno-exceptions",
          "-fno-strict-return",   "-fno-strict-aliasing",
          "-fno-finite-loops",    "-fno-threadsafe-statics",
          "-Wno-c++11-narrowing", "-Wno-everything"};
}

} // namespace mpi2gpu::rewrite
