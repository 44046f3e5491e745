#include "Rewrite/Rewrite.h"
#include "Rewrite/Cxx/CxxPort.h"
#include "Rewrite/Port.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

using namespace clang;

namespace mpi2gpu::rewrite {
namespace {

class PortConsumer : public ASTConsumer {
public:
  PortConsumer(Source &Tokens, bool CommonSymbols, std::string &Ported)
      : Tokens(Tokens), CommonSymbols(CommonSymbols), Ported(Ported) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    if (Context.getDiagnostics().hasUncompilableErrorOccurred())
      return;
    Ported =
        Context.getLangOpts().CPlusPlus ? portCxx(Context) : portC(Context);
  }

private:
  std::string portCxx(ASTContext &Context) {
    CxxPort P(Context, Tokens);
    addDeviceSpecifiers(P);
    renameMain(P);
    redirectLibc(P);
    return print(P);
  }

  std::string portC(ASTContext &Context) {
    Port P(Context, Tokens);
    P.CommonSymbols = CommonSymbols;
    for (auto *Rewrite :
         {rewriteWords, rewriteLiterals, rewriteQueries, rewriteLinkage,
          rewriteBuiltins, rewriteCalls, rewriteComplex, rewriteConversions,
          rewriteOperators, rewriteAtomics, rewriteInitializers,
          rewriteCompoundLiterals, rewriteVariableArrays, rewriteStatements,
          rewriteAssembly, rewriteDeclarations, rewriteTags})
      Rewrite(P);
    return print(P);
  }

  Source &Tokens;
  bool CommonSymbols;
  std::string &Ported;
};

class PortAction : public ASTFrontendAction {
public:
  PortAction(std::string OurHeaders, std::string &Ported)
      : OurHeaders(std::move(OurHeaders)), Ported(Ported) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    std::vector<std::string> Included;
    if (Compiler.getLangOpts().CPlusPlus)
      Included = {OurHeaders + "/",
                  Compiler.getHeaderSearchOpts().ResourceDir + "/"};
    Tokens.emplace(Compiler.getPreprocessor(), std::move(Included));
    return std::make_unique<PortConsumer>(
        *Tokens, !Compiler.getCodeGenOpts().NoCommon, Ported);
  }

private:
  std::optional<Source> Tokens;
  std::string OurHeaders;
  std::string &Ported;
};

} // namespace

std::unique_ptr<FrontendAction> createPortAction(std::string OurHeaders,
                                                 std::string &Ported) {
  return std::make_unique<PortAction>(std::move(OurHeaders), Ported);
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
