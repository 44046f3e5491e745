#include "Driver/Clang.h"

#include "Rewrite/Rewrite.h"

#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace mpi2gpu::driver {
namespace {

struct PredefinitionsAction : clang::PreprocessorFrontendAction {
  void ExecuteAction() override {
    Found = getCompilerInstance().getPreprocessor().getPredefines();
  }

  std::string Found;
};

/// Clang has no option for these, and the link step provides both.
struct RankTarget : clang::TargetInfo {
  static void extend(TargetInfo &Target) {
    Target.*&RankTarget::TLSSupported = true;
    Target.*&RankTarget::VLASupported = true;
  }
};

class LikeHostAction : public clang::EmitLLVMOnlyAction {
public:
  LikeHostAction(LLVMContext &Context, StringRef Predefinitions)
      : EmitLLVMOnlyAction(&Context), Predefinitions(Predefinitions) {}

private:
  bool PrepareToExecuteAction(clang::CompilerInstance &Compiler) override {
    Compiler.getTargetOpts().HostTriple = sys::getDefaultTargetTriple();
    return true;
  }

  bool BeginSourceFileAction(clang::CompilerInstance &Compiler) override {
    RankTarget::extend(Compiler.getTarget());
    Compiler.getPreprocessor().setPredefines(Predefinitions.str());
    return EmitLLVMOnlyAction::BeginSourceFileAction(Compiler);
  }

  StringRef Predefinitions;
};

} // namespace

static std::shared_ptr<clang::CompilerInvocation>
createInvocation(const ClangRun &Run) {
  auto Words =
      map_to_vector(Run.Command, [](auto &Word) { return Word.c_str(); });
  if (Run.IsRepetition)
    Words.push_back("-w");
  Words.push_back(Run.Text && Run.File == "-" ? "stdin" : Run.File.c_str());

  clang::DiagnosticOptions Options;
  clang::TextDiagnosticPrinter Printer(*Run.Messages, Options);
  Printer.setPrefix("mpi2gpu");
  clang::CreateInvocationOptions Creation;
  Creation.Diags = clang::CompilerInstance::createDiagnostics(
      *vfs::getRealFileSystem(), Options, &Printer, false);
  std::shared_ptr<clang::CompilerInvocation> Invocation =
      clang::createInvocation(Words, Creation);
  if (!Invocation || Creation.Diags->hasErrorOccurred())
    return nullptr;

  clang::PreprocessorOptions &Preprocessor = Invocation->getPreprocessorOpts();
  // A precompiled header suits one target. Its source is included as well.
  Preprocessor.ImplicitPCHInclude.clear();
  if (Run.Text)
    Preprocessor.addRemappedFile(
        Words.back(), MemoryBuffer::getMemBuffer(*Run.Text).release());
  if (Run.IsRepetition)
    Invocation->getDependencyOutputOpts() = {};
  return Invocation;
}

static bool execute(const ClangRun &Run, clang::FrontendAction &Action) {
  std::shared_ptr<clang::CompilerInvocation> Invocation = createInvocation(Run);
  if (!Invocation)
    return false;
  clang::CompilerInstance Compiler(Invocation);
  Compiler.createVirtualFileSystem();
  Compiler.createDiagnostics(new clang::TextDiagnosticPrinter(
      *Run.Messages, Compiler.getDiagnosticOpts()));
  Compiler.setVerboseOutputStream(*Run.Messages);
  return Compiler.ExecuteAction(Action);
}

std::optional<std::string> ClangRun::port() const {
  std::string Ported;
  if (!execute(*this, *rewrite::createPortAction(Ported)))
    return std::nullopt;
  return Ported;
}

std::optional<std::string> ClangRun::predefinitions() const {
  PredefinitionsAction Action;
  if (!execute(*this, Action))
    return std::nullopt;
  return std::move(Action.Found);
}

std::unique_ptr<Module> ClangRun::compile(LLVMContext &Context) const {
  clang::EmitLLVMOnlyAction Action(&Context);
  return execute(*this, Action) ? Action.takeModule() : nullptr;
}

std::unique_ptr<Module>
ClangRun::compileLikeHost(LLVMContext &Context,
                          StringRef Predefinitions) const {
  LikeHostAction Action(Context, Predefinitions);
  return execute(*this, Action) ? Action.takeModule() : nullptr;
}

} // namespace mpi2gpu::driver
