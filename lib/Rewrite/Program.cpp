#include "Rewrite/Program.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace mpi2gpu::rewrite {

static bool isDeclarator(const Decl *D) {
  return isa<DeclaratorDecl, TypedefNameDecl>(D) && !D->isImplicit();
}

TypeSourceInfo *writtenType(const NamedDecl *D) {
  if (const auto *Typedef = dyn_cast<TypedefNameDecl>(D))
    return Typedef->getTypeSourceInfo();
  return cast<DeclaratorDecl>(D)->getTypeSourceInfo();
}

class Program::Walk : public ConstDynamicRecursiveASTVisitor {
public:
  explicit Walk(Program &P) : P(P) { ShouldWalkTypesOfTypeLocs = false; }

  bool TraverseDecl(const Decl *D) override {
    if (!D || !Seen.insert(D).second)
      return true;
    llvm::SaveAndRestore NoParent(Enclosing, {});

    if (P.isWritten(D))
      P.Decls.push_back(D);
    const auto *Record = dyn_cast<RecordDecl>(D);
    if (Record && Record->isThisDeclarationADefinition() && !D->isImplicit())
      P.splitMembers(Record);
    // Tags that a parameter list defines belong to the function.
    if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
      for (const ParmVarDecl *Parameter : Function->parameters())
        TraverseDecl(Parameter);
    }
    return ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitTypeLoc(TypeLoc L) override {
    P.WrittenTypes.push_back(L);
    // A tag may be declared wherever a type may be written.
    if (auto Tag = L.getAs<TagTypeLoc>()) {
      for (const TagDecl *D : Tag.getDecl()->redecls())
        if (D->getLocation() == Tag.getNameLoc() ||
            D->getBeginLoc() == Tag.getBeginLoc())
          TraverseDecl(D);
    }
    return true;
  }

  bool TraverseTypeLoc(TypeLoc L, bool Qualifier) override {
    llvm::SaveAndRestore NoParent(Enclosing, {});
    return ConstDynamicRecursiveASTVisitor::TraverseTypeLoc(L, Qualifier);
  }

  // Only the semantic form of a list holds the conversions of its values.
  bool TraverseInitListExpr(const InitListExpr *List) override {
    if (List->getSemanticForm())
      List = List->getSemanticForm();
    for (const Expr *Value : List->inits())
      TraverseStmt(Value);
    const InitListExpr *Written = List->getSyntacticForm();
    for (const Expr *Value : (Written ? Written : List)->inits())
      if (const auto *Designated =
              dyn_cast_if_present<DesignatedInitExpr>(Value))
        for (unsigned I = 1; I < Designated->getNumSubExprs(); ++I)
          TraverseStmt(Designated->getSubExpr(I));
    return true;
  }

  bool dataTraverseStmtPre(const Stmt *S) override {
    const Stmt *Parent = Enclosing.empty() ? nullptr : Enclosing.back();
    if (!P.Parents.try_emplace(S, Parent).second)
      return false;
    if (isa_and_present<CompoundStmt>(Parent)) {
      Range R = P.statement(S);
      std::fill(&P.Anchors[R.Begin], &P.Anchors[R.End], R);
    }
    if (const auto *Declares = dyn_cast<DeclStmt>(S))
      P.addBlockDeclaration(Declares);
    Enclosing.push_back(S);
    return true;
  }

  bool dataTraverseStmtPost(const Stmt *S) override {
    Enclosing.pop_back();
    P.Statements.push_back(S);
    return true;
  }

private:
  Program &P;
  std::vector<const Stmt *> Enclosing;
  llvm::DenseSet<const Decl *> Seen;
};

Program::Program(ASTContext &Context, const Source &Tokens)
    : Context(Context), Tokens(Tokens), Anchors(Tokens.size() + 1),
      Holders(Tokens.size() + 1) {
  splitFile();
  Walk Walker(*this);
  for (const Decl *D : Context.getTranslationUnitDecl()->decls())
    if (isWritten(D) && !outermost(at(D)).IsUnused)
      Walker.TraverseDecl(D);
}

Declaration &Program::add(const Declaration &D) {
  Declaration &Added = Declarations.emplace_back(D);
  std::fill(&Holders[D.Tokens.Begin], &Holders[D.Tokens.End], &Added);
  return Added;
}

void Program::splitFile() {
  auto Written =
      llvm::make_filter_range(Context.getTranslationUnitDecl()->decls(),
                              [&](const Decl *D) { return isWritten(D); });
  // An old-style definition has semicolons ahead of its body.
  llvm::DenseMap<unsigned, unsigned> DefinitionEnds;
  for (const Decl *D : Written)
    if (const auto *F = dyn_cast<FunctionDecl>(D);
        F && F->doesThisDeclarationHaveABody())
      DefinitionEnds[Tokens.at(F->getBeginLoc())] =
          Tokens.at(F->getBody()->getEndLoc());

  for (unsigned Begin = 0, Last = 0; Begin < Tokens.size(); Begin = ++Last) {
    while (Last + 1 < Tokens.size() && !Tokens.is(Last, tok::semi) &&
           !DefinitionEnds.contains(Last))
      Last = Tokens.skip(Last);
    Last = DefinitionEnds.lookup_or(Last, Last);
    Declaration &Added = add({Declaration::File, {Begin, Last + 1}});
    Added.IsUnused = Added.IsOptional = isInSystemHeader(Tokens[Last].Location);
    std::fill(&Anchors[Begin], &Anchors[Last + 1], Added.Tokens);
  }
  FileDeclarationCount = Declarations.size();

  for (const Decl *D : Written) {
    Declaration &Holder = *Holders[at(D)];
    if (isDeclarator(D))
      Holder.Declarators.push_back(cast<NamedDecl>(D));
    if (isa<FunctionDecl, VarDecl>(D) && Context.DeclMustBeEmitted(D))
      Holder.IsOptional = Holder.IsUnused = false;
    else if (!isa<FunctionDecl, VarDecl>(D) || D->isReferenced())
      Holder.IsUnused = false;
  }
}

void Program::splitMembers(const RecordDecl *Record) {
  Range Braces = Tokens.range(Record->getBraceRange());
  for (unsigned Begin = Braces.Begin + 1, End = Begin; End < Braces.End - 1;
       Begin = End) {
    while (End < Braces.End - 1 && !Tokens.is(End, tok::semi))
      End = Tokens.skip(End);
    End += Tokens.is(End, tok::semi);
    add({Declaration::Member, {Begin, End}});
  }
  for (const FieldDecl *Field : Record->fields())
    if (!Field->isImplicit())
      Holders[at(Field)]->Declarators.push_back(Field);
}

void Program::addBlockDeclaration(const DeclStmt *S) {
  Declaration &Added = add({Declaration::Block, statement(S), {}, S});
  for (const Decl *D : S->decls())
    if (isDeclarator(D))
      Added.Declarators.push_back(cast<NamedDecl>(D));
}

unsigned Program::at(const Decl *D) const {
  return Tokens.at(D->getLocation().isValid() ? D->getLocation()
                                              : D->getBeginLoc());
}

Range Program::range(const Expr *E) const {
  return Tokens.range(E->getSourceRange());
}

Range Program::statement(const Stmt *S) const {
  const Stmt *Last = S;
  while (isa<IfStmt, WhileStmt, ForStmt, SwitchStmt, SwitchCase, LabelStmt,
             AttributedStmt>(Last)) {
    const Stmt *Outer = Last;
    for (const Stmt *Child : Outer->children())
      Last = Child ? Child : Last;
  }
  // A loop begins at its pragma, which is not among the tokens.
  while (isa<AttributedStmt>(S) && !Tokens.has(S->getBeginLoc()))
    S = cast<AttributedStmt>(S)->getSubStmt();
  unsigned Begin = Tokens.at(S->getBeginLoc());
  unsigned End = Tokens.at(Last->getEndLoc());
  if (!isa<CompoundStmt, NullStmt>(Last))
    while (!Tokens.is(End, tok::semi))
      ++End;
  return {Begin, End + 1};
}

Range Program::definition(const TagDecl *D) const {
  unsigned Brace = Tokens.at(D->getBraceRange().getEnd());
  return {Tokens.at(D->getBeginLoc()), Tokens.skipAttributes(Brace + 1)};
}

Range Program::attribute(const Attr *A) const {
  unsigned Name = Tokens.at(A->getLocation());
  return {Name,
          Tokens.is(Name + 1, tok::l_paren) ? Tokens.skip(Name + 1) : Name + 1};
}

const Stmt *Program::user(const Expr *E) const {
  const Stmt *User = parent(E);
  while (isa_and_present<ParenExpr>(User))
    User = parent(User);
  return User;
}

bool Program::isDiscarded(const Expr *E) const {
  const Stmt *User = parent(E);
  if (const auto *For = dyn_cast_if_present<ForStmt>(User))
    return E != For->getCond();
  return isa_and_present<CompoundStmt>(User) &&
         !isa_and_present<StmtExpr>(parent(User));
}

const Declaration &Program::outermost(unsigned Token) const {
  return *std::partition_point(
      Declarations.begin(), Declarations.begin() + FileDeclarationCount,
      [&](const Declaration &D) { return D.Tokens.End <= Token; });
}

const FunctionDecl *Program::function(unsigned Token) const {
  const auto &Declarators = outermost(Token).Declarators;
  const auto *F =
      Declarators.empty() ? nullptr : dyn_cast<FunctionDecl>(Declarators[0]);
  return F && F->doesThisDeclarationHaveABody() ? F : nullptr;
}

bool Program::isStaticInitializer(unsigned Token) const {
  return !function(Token) ||
         any_of(innermost(Token).Declarators, [](const auto *D) {
           return isa<VarDecl>(D) && cast<VarDecl>(D)->isStaticLocal();
         });
}

bool Program::isInSystemHeader(SourceLocation L) const {
  return Context.getSourceManager().isInSystemHeader(L);
}

} // namespace mpi2gpu::rewrite
