#include "Executable.h"

#include "abi/Program.h"
#include "host/Text.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <elf.h>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <unistd.h>

namespace mpi2gpu::launcher {

using host::LaunchError;

template <typename T> static T readAt(std::ifstream &File, uint64_t Offset) {
  T Value{};
  File.seekg(static_cast<std::streamoff>(Offset))
      .read(reinterpret_cast<char *>(&Value), sizeof Value);
  return Value;
}

static bool isFile(const std::string &Path) {
  std::error_code Ignored;
  return std::filesystem::is_regular_file(Path, Ignored);
}

/// Nothing for a file that is not ELF, and 0 for one that is not ours.
static std::optional<uint64_t> formatOf(const std::string &Path) {
  if (!isFile(Path))
    return std::nullopt;
  std::ifstream File(Path, std::ios::binary);
  auto Header = readAt<Elf64_Ehdr>(File, 0);
  if (memcmp(Header.e_ident, ELFMAG, SELFMAG) != 0)
    return std::nullopt;
  auto Section = [&](unsigned Index) {
    return readAt<Elf64_Shdr>(File,
                              Header.e_shoff + Index * sizeof(Elf64_Shdr));
  };
  using Name = std::array<char, sizeof abi::ProgramSection>;
  uint64_t Names = Section(Header.e_shstrndx).sh_offset;
  for (unsigned Index = 0; Index < Header.e_shnum; ++Index, File.clear())
    if (Elf64_Shdr Candidate = Section(Index);
        readAt<Name>(File, Names + Candidate.sh_name) ==
        std::to_array(abi::ProgramSection))
      return readAt<uint64_t>(File, Candidate.sh_offset);
  return 0;
}

/// As mpirun does, looks in the PATH and then in the current folder.
static std::string locate(const std::string &Name) {
  if (Name.find('/') != std::string::npos)
    return Name;
  const char *Path = getenv("PATH");
  std::istringstream Folders(Path ? Path : "");
  for (std::string Folder; std::getline(Folders, Folder, ':');)
    if (std::string Candidate = host::concat(Folder, "/", Name);
        isFile(Candidate) && access(Candidate.c_str(), X_OK) == 0)
      return Candidate;
  return "./" + Name;
}

Executable findExecutable(const std::vector<std::string> &Command) {
  const std::string &Name = Command.front();
  std::string Path = locate(Name);
  if (!isFile(Path))
    throw LaunchError("cannot find the program '", Name,
                      "'; check its name, and build it with mpi2gpu");
  if (access(Path.c_str(), X_OK) != 0)
    throw LaunchError("'", Name,
                      "' is not executable; name the program that mpi2gpu "
                      "linked, or use chmod +x");

  std::optional<uint64_t> Format = formatOf(Path);
  if (Format > abi::ExecutableFormat)
    throw LaunchError("'", Name, "' has executable format ", *Format,
                      ", and this rv1run knows up to ", abi::ExecutableFormat,
                      "; use the rv1run of the mpi2gpu that built it");
  bool IsNative = Format == 0U, IsIndirect = !(Format > 0U);
  for (auto Word = Command.begin(); !(Format > 0U) && Word != Command.end();
       ++Word)
    Format = formatOf(locate(*Word));
  // A native MPI program would run as a single rank, and seem to work.
  if (IsNative && !(Format > 0U))
    throw LaunchError("'", Name,
                      "' was not built by mpi2gpu; build it with mpi2gpu in "
                      "place of mpicc");
  return {Path, Format > 0U ? Format : std::nullopt, IsIndirect};
}

} // namespace mpi2gpu::launcher
