#include "Simulator/Program.h"

#include "Simulator/Error.h"

#include <algorithm>
#include <cstdlib>
#include <cxxabi.h>
#include <memory>
#include <unordered_map>

namespace mpi2gpu::sim {
namespace {

std::string describeSizes(const std::vector<uint32_t> &Sizes) {
  std::string Text;
  for (uint32_t Size : Sizes)
    Text += format(Text.empty() ? "b%u" : ", b%u", Size * 8);
  return "(" + Text + ")";
}

class StackEstimate {
public:
  explicit StackEstimate(const Program &Code) : Code(Code) {
    for (const Function &F : Code.Functions)
      if (F.IsAddressTaken)
        AddressTaken.push_back(&F);
  }

  size_t of(const Function &F) {
    if (F.Aliasee)
      return of(*F.Aliasee);
    // A recursive call finds the zero.
    if (auto [Found, IsNew] = Known.try_emplace(&F, 0); !IsNew)
      return Found->second;
    size_t Deepest = 0;
    for (size_t Call = F.FirstCall; Call != F.EndCall; ++Call)
      Deepest = std::max(Deepest, of(Code.Calls[Call]));
    size_t Padding = F.LocalAlignment - model::StackAlignment;
    return Known[&F] = Deepest + model::CallOverheadBytes + Padding +
                       alignUp(F.LocalBytes, model::StackAlignment);
  }

private:
  size_t of(const CallSite &Call) {
    if (Call.Callee)
      return of(*Call.Callee);
    size_t Deepest = 0;
    for (const Function *F : AddressTaken)
      if (F->Type == Call.Type)
        Deepest = std::max(Deepest, of(*F));
    return Deepest;
  }

  const Program &Code;
  std::vector<const Function *> AddressTaken;
  std::unordered_map<const Function *, size_t> Known;
};

} // namespace

std::string Signature::describe() const {
  return describeSizes(Parameters) + " -> " + describeSizes(Results);
}

std::string Function::title() const {
  if (!Name.starts_with("_Z"))
    return Name;
  std::unique_ptr<char, decltype(&std::free)> Text(
      abi::__cxa_demangle(Name.c_str(), nullptr, nullptr, nullptr), std::free);
  return Text ? Text.get() : Name;
}

const Function *Program::functionAt(Word Address) const {
  Word Offset = Address - CodeAddress;
  if (Offset % FunctionSpacing || Offset / FunctionSpacing >= Functions.size())
    return nullptr;
  const Function &F = Functions[Offset / FunctionSpacing];
  if (F.Aliasee)
    return F.Aliasee;
  return F.IsKernel || F.Code.empty() ? nullptr : &F;
}

const Function &Program::functionOf(const Instruction *At) const {
  return *std::ranges::find_if(Functions, [&](const Function &F) {
    return !std::less{}(At, F.Code.data()) &&
           std::less{}(At, F.Code.data() + F.Code.size());
  });
}

std::string Program::locate(const Instruction *At) const {
  const Function &Holder = functionOf(At);
  const Origin &From = Holder.Origins[At - Holder.Code.data()];
  std::string Text = Holder.title() + " (";
  if (auto File = Files.find(From.File); From.Line && File != Files.end())
    Text += format("%s:%u, ", File->second.c_str(), From.Line);
  return Text + format("PTX line %u)", From.PtxLine);
}

size_t Program::staticStackBytes(const Function &Kernel) const {
  return StackEstimate(*this).of(Kernel);
}

} // namespace mpi2gpu::sim
