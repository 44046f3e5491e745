#include "Link/Units.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;

namespace mpi2gpu::link {

static constexpr StringRef Magic("MPI2GPU", 8);

void writeUnit(const Unit &From, raw_ostream &Out) {
  std::string Symbols;
  for (const Symbol &S : From.Symbols)
    Symbols += static_cast<char>(S.Is) + S.Name + '\0';
  StringRef Parts[] = {From.Source, Symbols, From.Bitcode.Cpu,
                       From.Bitcode.Gpu};

  support::endian::Writer Numbers(Out, endianness::little);
  Out << Magic;
  Numbers.write(ObjectFormat);
  for (StringRef Part : Parts)
    Numbers.write<uint64_t>(Part.size());
  for (StringRef Part : Parts)
    (Out << Part)
        .write_zeros(alignTo(Part.size(), UnitAlignment) - Part.size());
}

Error damagedFile(StringRef File) {
  return createStringError(File + " is damaged; compile it again");
}

static std::optional<std::vector<Symbol>> parseSymbols(StringRef Table) {
  constexpr char Kinds[] = {Symbol::Function,  Symbol::Variable,
                            Symbol::Weak,      Symbol::Common,
                            Symbol::Undefined, Symbol::WeakUndefined};
  std::vector<Symbol> Symbols;
  while (!Table.empty()) {
    size_t End = Table.find('\0');
    if (End == StringRef::npos || !is_contained(Kinds, Table.front()))
      return std::nullopt;
    Symbols.push_back(
        {static_cast<Symbol::Kind>(Table.front()), Table.slice(1, End).str()});
    Table = Table.drop_front(End + 1);
  }
  return Symbols;
}

/// Takes what follows a unit's format version.
static std::optional<Unit> parseUnit(const DataExtractor &Data, uint64_t &At) {
  uint64_t Lengths[4];
  StringRef Parts[4];
  if (!Data.getU64(&At, Lengths, 4))
    return std::nullopt;
  for (auto [Length, Part] : zip(Lengths, Parts)) {
    if (Length > alignDown(Data.size() - At, UnitAlignment))
      return std::nullopt;
    StringRef Padded = Data.getBytes(&At, alignTo(Length, UnitAlignment));
    if (Padded.find_first_not_of('\0', Length) != StringRef::npos)
      return std::nullopt;
    Part = Padded.take_front(Length);
  }
  std::optional<std::vector<Symbol>> Symbols = parseSymbols(Parts[1]);
  if (!Symbols)
    return std::nullopt;
  return Unit{
      Parts[0].str(), std::move(*Symbols), {Parts[2].str(), Parts[3].str()}};
}

Expected<std::vector<Unit>> parseUnits(StringRef Section, StringRef File) {
  std::vector<Unit> Units;
  DataExtractor Data(Section, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  for (uint64_t At = 0; At < Section.size();) {
    if (Data.getBytes(&At, Magic.size()) != Magic)
      return damagedFile(File);
    uint64_t Format = Data.getU64(&At);
    if (Format > ObjectFormat)
      return createStringError(
          File + " has object format " + Twine(Format) +
          ", and this mpi2gpu reads up to " + Twine(ObjectFormat) +
          "; use a newer mpi2gpu, or compile it again with this one");
    std::optional<Unit> Read = Format ? parseUnit(Data, At) : std::nullopt;
    if (!Read)
      return damagedFile(File);
    Units.emplace_back(std::move(*Read)).Origin = File;
  }
  return Units;
}

} // namespace mpi2gpu::link
