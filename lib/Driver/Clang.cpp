#include "Driver/Clang.h"

#include "Rewrite/Rewrite.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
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

template <typename Action> class LikeHost : public Action {
public:
  template <typename... Rest>
  explicit LikeHost(StringRef Predefinitions, Rest... Given)
      : Action(Given...), Predefinitions(Predefinitions) {}

private:
  bool PrepareToExecuteAction(clang::CompilerInstance &Compiler) override {
    Compiler.getTargetOpts().HostTriple = sys::getDefaultTargetTriple();
    return true;
  }

  bool BeginSourceFileAction(clang::CompilerInstance &Compiler) override {
    RankTarget::extend(Compiler.getTarget());
    Compiler.getPreprocessor().setPredefines(Predefinitions.str());
    return Action::BeginSourceFileAction(Compiler);
  }

  StringRef Predefinitions;
};

/// GCC lets a program define a `__sync` function itself, as some do when they
/// are built without threads. A name that follows a type is being declared.
class EmitWithOwnBuiltins : public clang::EmitLLVMOnlyAction {
public:
  using EmitLLVMOnlyAction::EmitLLVMOnlyAction;

protected:
  bool BeginSourceFileAction(clang::CompilerInstance &Compiler) override {
    Compiler.getPreprocessor().setTokenWatcher(
        [FollowsType = false](const clang::Token &Next) mutable {
          using namespace clang::tok;
          if (FollowsType && Next.is(identifier) &&
              Next.getIdentifierInfo()->getName().starts_with("__sync_"))
            Next.getIdentifierInfo()->clearBuiltinID();
          FollowsType = Next.isOneOf(identifier, kw_void, kw_bool, kw_char,
                                     kw_short, kw_int, kw_long, kw_unsigned);
        });
    return EmitLLVMOnlyAction::BeginSourceFileAction(Compiler);
  }
};

/// For the GPU, Clang passes every class `byval`: as a copy of its bytes. One
/// with its own way of being copied or destroyed must go by address, as it does
/// on the host, or a string that the callee moves from would be freed twice.
class EmitWithObjectsByAddress : public EmitWithOwnBuiltins {
public:
  using EmitWithOwnBuiltins::EmitWithOwnBuiltins;

protected:
  bool BeginInvocation(clang::CompilerInstance &Compiler) override {
    Compiler.getCodeGenOpts().ClearASTBeforeBackend = false;
    return EmitLLVMOnlyAction::BeginInvocation(Compiler);
  }

  void EndSourceFileAction() override {
    clang::CompilerInstance &Compiler = getCompilerInstance();
    if (Compiler.hasASTConsumer() &&
        !Compiler.getDiagnostics().hasErrorOccurred()) {
      findClasses(Compiler.getASTContext());
      for (Function &F : *getCodeGenerator()->GetModule()) {
        passByAddress(F);
        for (Instruction &I : instructions(F))
          if (auto *Call = dyn_cast<CallBase>(&I))
            passByAddress(*Call);
      }
    }
    EmitLLVMOnlyAction::EndSourceFileAction();
  }

private:
  void findClasses(clang::ASTContext &Ast) {
    // A copy, since laying out a class may add types.
    for (clang::Type *Each : to_vector(Ast.getTypes())) {
      if (!isa<clang::RecordType>(Each) || Each->isDependentType())
        continue;
      const clang::RecordDecl *Class = Each->getAsRecordDecl();
      if (Class->isCompleteDefinition() && !Class->isInvalidDecl() &&
          !Class->canPassInRegisters())
        Classes.insert(clang::CodeGen::convertTypeForMemory(
            getCodeGenerator()->CGM(), clang::QualType(Each, 0)));
    }
  }

  void passByAddress(auto &FunctionOrCall) {
    for (unsigned Index : seq<unsigned>(FunctionOrCall.arg_size()))
      if (Classes.contains(
              FunctionOrCall.getAttributes().getParamByValType(Index)))
        FunctionOrCall.removeParamAttr(Index, Attribute::ByVal);
  }

  SmallPtrSet<Type *, 32> Classes;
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

  if (Run.Text)
    Invocation->getPreprocessorOpts().addRemappedFile(
        Words.back(), MemoryBuffer::getMemBuffer(*Run.Text).release());
  if (Run.IsRepetition)
    Invocation->getDependencyOutputOpts() = {};
  return Invocation;
}

/// A precompiled header suits one target, and the GPU's lies beside the CPU's.
/// Where there is none to use, its source serves, which is included as well.
static void choosePrecompiledHeader(clang::CompilerInvocation &Invocation,
                                    bool MayUse) {
  StringRef Suffix =
      Triple(Invocation.getTargetOpts().Triple).isNVPTX() ? ".gpu" : "";
  std::string &Used = Invocation.getPreprocessorOpts().ImplicitPCHInclude;
  if (!Used.empty())
    Used += Suffix;
  if (!MayUse || !sys::fs::exists(Used))
    Used.clear();
  Invocation.getFrontendOpts().OutputFile += Suffix;
}

static bool execute(const ClangRun &Run, clang::FrontendAction &Action,
                    bool IsLikeHost = false) {
  std::shared_ptr<clang::CompilerInvocation> Invocation = createInvocation(Run);
  if (!Invocation)
    return false;
  choosePrecompiledHeader(*Invocation, IsLikeHost);
  clang::CompilerInstance Compiler(Invocation);
  Compiler.createVirtualFileSystem();
  Compiler.createDiagnostics(new clang::TextDiagnosticPrinter(
      *Run.Messages, Compiler.getDiagnosticOpts()));
  Compiler.setVerboseOutputStream(*Run.Messages);
  return Compiler.ExecuteAction(Action);
}

std::optional<std::string> ClangRun::port(StringRef OurHeaders) const {
  std::string Ported;
  if (!execute(*this, *rewrite::createPortAction(OurHeaders.str(), Ported)))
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
  EmitWithOwnBuiltins Action(&Context);
  return execute(*this, Action) ? Action.takeModule() : nullptr;
}

std::unique_ptr<Module>
ClangRun::compileLikeHost(LLVMContext &Context,
                          StringRef Predefinitions) const {
  LikeHost<EmitWithObjectsByAddress> Action(Predefinitions, &Context);
  return execute(*this, Action, /*IsLikeHost=*/true) ? Action.takeModule()
                                                     : nullptr;
}

bool ClangRun::precompileLikeHost(StringRef Predefinitions) const {
  LikeHost<clang::GeneratePCHAction> Action(Predefinitions);
  return execute(*this, Action, /*IsLikeHost=*/true);
}

} // namespace mpi2gpu::driver
